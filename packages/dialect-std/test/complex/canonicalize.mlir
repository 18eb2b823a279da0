// RUN: --canonicalize

// CHECK-LABEL: func @parts
// CHECK-NEXT: %[[NEGATED:.*]] = arith.negf %arg1
// CHECK-NEXT: return %arg0, %[[NEGATED]], %arg2
func.func @parts(%x: f32, %y: f32, %z: complex<f32>) -> (f32, f32, complex<f32>) {
  %made = complex.create %x, %y : complex<f32>
  %mirrored = complex.conj %made : complex<f32>
  %0 = complex.re %mirrored : complex<f32>
  %1 = complex.im %mirrored : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %2 = complex.create %re, %im : complex<f32>
  return %0, %1, %2 : f32, f32, complex<f32>
}

// CHECK-LABEL: func @inexact_inverses_stay
// CHECK-SAME: #complex.number<:f32 1.000000e+00, -2.500000e+00> : complex<f32>
// CHECK: complex.exp
// CHECK: complex.log
func.func @inexact_inverses_stay(%z: complex<f32>) -> complex<f32> attributes {note = #complex.number<:f32 1.0, -2.5>} {
  %0 = complex.exp %z : complex<f32>
  %1 = complex.log %0 : complex<f32>
  return %1 : complex<f32>
}
