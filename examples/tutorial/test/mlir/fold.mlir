// RUN: --canonicalize

// CHECK-LABEL: func @purple
// CHECK-NEXT: %[[MIX:.*]] = paint.constant <7.500000e-01, 0.000000e+00, 2.500000e-01>
// CHECK-NEXT: return %[[MIX]]
func.func @purple() -> !paint.color {
  %red = paint.constant <1.0, 0.0, 0.0>
  %blue = paint.constant <0.0, 0.0, 1.0>
  %quarter = arith.constant 0.25 : f32
  %mix = paint.mix %red, %blue by %quarter
  return %mix : !paint.color
}

// CHECK-LABEL: func @out_of_range
// CHECK: paint.mix
func.func @out_of_range() -> !paint.color {
  %red = paint.constant <1.0, 0.0, 0.0>
  %blue = paint.constant <0.0, 0.0, 1.0>
  %twice = arith.constant 2.0 : f32
  %mix = paint.mix %red, %blue by %twice
  return %mix : !paint.color
}
