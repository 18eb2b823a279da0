// RUN: --canonicalize

// CHECK-LABEL: func @painted_over
// CHECK-NOT: paint.yield %arg1
// CHECK: paint.yield %arg2
func.func @painted_over(%image: memref<3x?x?xf32>, %under: !paint.color, %over: !paint.color) {
  paint.fill %image { ^bb0(%x: f32, %y: f32): paint.yield %under }
  paint.fill %image { ^bb0(%x: f32, %y: f32): paint.yield %over }
  return
}

// CHECK-LABEL: func @read_by_the_next
// CHECK-COUNT-2: paint.fill
func.func @read_by_the_next(%image: memref<3x?x?xf32>, %under: !paint.color, %over: !paint.color, %i: index) {
  paint.fill %image { ^bb0(%x: f32, %y: f32): paint.yield %under }
  paint.fill %image {
  ^bb0(%x: f32, %y: f32):
    %amount = memref.load %image[%i, %i, %i] : memref<3x?x?xf32>
    %mix = paint.mix %under, %over by %amount
    paint.yield %mix
  }
  return
}
