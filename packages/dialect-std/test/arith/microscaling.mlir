// RUN: --arith-expand="include-f8e8m0 include-f4e2m1" --inline --canonicalize

func.func private @quantize(%x: vector<6xf32>, %scale: vector<6xf32>) -> vector<6xf32> {
  %0 = arith.scaling_truncf %x, %scale : vector<6xf32>, vector<6xf32> to vector<6xf4E2M1FN>
  %1 = arith.scaling_extf %0, %scale : vector<6xf4E2M1FN>, vector<6xf32> to vector<6xf32>
  return %1 : vector<6xf32>
}

// Only the exponent of a scale counts, so 5 is 4. Ties go to even, and what is too large saturates.
// CHECK-LABEL: func @quantized
// CHECK-NEXT: dense<[0.000000e+00, 2.000000e+00, -4.000000e+00, 8.000000e+00, 1.600000e+01, 2.400000e+01]>
func.func @quantized() -> vector<6xf32> {
  %x = arith.constant dense<[1.0, 1.5, -3.0, 10.0, 14.0, 100.0]> : vector<6xf32>
  %scale = arith.constant dense<5.0> : vector<6xf32>
  %0 = call @quantize(%x, %scale) : (vector<6xf32>, vector<6xf32>) -> vector<6xf32>
  return %0 : vector<6xf32>
}
