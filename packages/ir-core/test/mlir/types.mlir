// RUN: --allow-unregistered-dialect

// CHECK: #[[SKEW:map]] = affine_map<(d0, d1) -> (d0 + d1, d1)>
!pair = tuple<i1, ui3>

// CHECK: "t.scalars"() : () -> (i0, si7, ui128, index, none, complex<f16>)
"t.scalars"() : () -> (i0, si7, ui128, index, none, complex< f16 >)
// CHECK: (f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU, tf32, f80, f128)
"t.floats"() : () -> (f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU, tf32, f80, f128)
// CHECK: (tensor<0x?xf32>, tensor<*xi8>, tensor<3xf32, "packed">, vector<f32>, vector<2x[4]xi1>)
"t.shaped"() : () -> (tensor<0x?xf32>, tensor<*xi8>, tensor<3 x f32, "packed">, vector<f32>, vector<2x[4]xi1>)
// An identity layout and the default memory space are dropped.
// CHECK: (memref<4xf32>, memref<4x4xf32, #[[SKEW]], 3>, memref<?xf32, strided<[?]>>, memref<*xf32, 1>)
"t.buffers"() : () -> (memref<4xf32, affine_map<(i) -> (i)>, 0>, memref<4x4xf32, affine_map<(i, j) -> (i + j, j)>, 3>, memref<?xf32, strided<[?], offset: 0>>, memref<*xf32, 1>)
// CHECK: (tuple<i1, ui3>, (i32) -> ((f32) -> ()), !t.thing<"a>", [1]>, !t<"b c">)
"t.others"() : () -> (!pair, (i32) -> ((f32) -> ()), !t.thing<"a>", [1]>, !t<"b c">)
