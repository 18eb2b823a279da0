// RUN: --allow-unregistered-dialect --mlir-print-local-scope

// CHECK: {a = -1 : i8, b = 255 : ui8, c = true, d = 16 : i64, e = 18446744073709551616 : i70, f}
"t.integers"() {f, a = 255 : i8, b = 255 : ui8, c = 1 : i1, d = 0x10, e = 18446744073709551616 : i70} : () -> ()
// CHECK: {a = 1.000000e-01 : f32, b = 0.30000000000000004 : f64, c = 0x7FC00000 : f32, d = -0.000000e+00 : f16, e = 3.000000e+00 : f4E2M1FN, f = 1.23456776 : f32, g = 1.000000e+300 : f64}
"t.floats"() {a = 0.1 : f32, b = 0.30000000000000004, c = 0x7FC00000 : f32, d = -0.0 : f16, e = 2.9 : f4E2M1FN, f = 1.2345678 : f32, g = 1.0e300} : () -> ()
// CHECK: {a = "tab\09\22\C3\A9\22", "b c" = @"x y"::@z, d = [1, 2.500000e+00, 3 : i8], e = array<i16: -1, 2>, f = array<i1>}
"t.others"() {a = "tab\t\"é\"", "b c" = @"x y"::@z, d = [1, 2.5, 3 : i8], e = array<i16: -1, 2>, f = array<i1>} : () -> ()
// CHECK: {a = dense<7> : tensor<2x2xi32>, b = dense<[1, 258]> : tensor<2xi16>, c = dense<(1.000000e+00,2.000000e+00)> : tensor<complex<f32>>, d = dense<[true, false]> : vector<2xi1>, e = dense<> : tensor<0xf32>}
"t.dense"() {a = dense<[[7, 7], [7, 7]]> : tensor<2x2xi32>, b = dense<"0x01000201"> : tensor<2xi16>, c = dense<(1.0, 2.0)> : tensor<complex<f32>>, d = dense<[1, 0]> : vector<2xi1>, e = dense<[]> : tensor<0xf32>} : () -> ()
// CHECK{LITERAL}: {a = sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi8>, b = dense<["x", "y"]> : tensor<2x!t.text>, c = dense_resource<blob> : tensor<2xi8>}
"t.sparse"() {a = sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi8>, b = dense<["x", "y"]> : tensor<2x!t.text>, c = dense_resource<blob> : tensor<2xi8>} : () -> ()
// CHECK: affine_map<(d0, d1)[s0] -> (d0 * 2 + 3, d1, 0, d0 - s0, d0 mod 4, (d1 + 1) floordiv 2, -d0)>
"t.map"() {a = affine_map<(i, j)[n] -> (1 + i + i + 2, (j * 4) floordiv 4, (i * 6) mod 3, i - n, i - (i floordiv 4) * 4, (j + 1) floordiv 2, -i)>} : () -> ()
// CHECK: affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 mod 2 == 0)>
"t.set"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i mod 2 == 0)>} : () -> ()
// CHECK: "t.properties"() <{a = 1 : i64}> {b = distinct[0]<7 : i8>, c = distinct[0]<7 : i8>, d = distinct[1]<>}
"t.properties"() <{a = 1}> {b = distinct[5]<7 : i8>, c = distinct[5]<7 : i8>, d = distinct[2]<>} : () -> ()

{-# dialect_resources: { builtin: { blob: "0x010000000708" } } #-}
