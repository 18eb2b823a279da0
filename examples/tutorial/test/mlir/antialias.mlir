// RUN: --paint-antialias=samples=3

func.func private @shade(f32, f32) -> !paint.color

// CHECK-COUNT-9: call @shade
// CHECK-NOT: call @shade
// CHECK-COUNT-8: paint.mix
// CHECK-NEXT: paint.yield
func.func @draw(%image: memref<3x?x?xf32>) {
  paint.fill %image {
  ^bb0(%x: f32, %y: f32):
    %pixel = func.call @shade(%x, %y) : (f32, f32) -> !paint.color
    paint.yield %pixel
  }
  return
}
