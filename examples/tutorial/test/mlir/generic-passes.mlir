// RUN: --inline --cse --loop-invariant-code-motion

func.func private @blend(%from: !paint.color, %to: !paint.color, %amount: f32) -> !paint.color {
  %mix = paint.mix %from, %to by %amount
  return %mix : !paint.color
}

// CHECK-LABEL: func @stripes
// CHECK-NEXT: %[[TINT:.*]] = paint.mix %arg1, %arg2 by %arg3
// CHECK-NEXT: paint.fill
// CHECK-NEXT: ^bb0
// CHECK-NEXT: paint.mix %[[TINT]], %[[TINT]] by %x
func.func @stripes(%image: memref<3x?x?xf32>, %a: !paint.color, %b: !paint.color, %amount: f32) {
  paint.fill %image {
  ^bb0(%x: f32, %y: f32):
    %tint = paint.mix %a, %b by %amount
    %same = func.call @blend(%a, %b, %amount) : (!paint.color, !paint.color, f32) -> !paint.color
    %pixel = paint.mix %tint, %same by %x
    paint.yield %pixel
  }
  return
}
