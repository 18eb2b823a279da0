func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefInd(memref<*xindex>)
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref0dF32(memref<f32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @rtsrand(index) -> !llvm.ptr
func.func private @rtrand(!llvm.ptr, index) -> index
func.func private @shuffle(memref<?xi64>, !llvm.ptr) attributes {llvm.emit_c_interface}
func.func private @printMemrefI64(memref<*xi64>)
memref.global @a : memref<2x2x3xf32> = dense<[[[1.500000e+00, 1.000000e+10, -0.000000e+00], [0x7FC00000, 0xFFC00000, 0x7F800000]], [[9.99999974E-6, 123456.5, 5.000000e-01], [1.000000e+00, 2.000000e+00, 0x4996B428]]]>
memref.global @a2 : memref<2x2x3xf32> = dense<1.500000e+00>
memref.global @c : memref<2xcomplex<f32>> = dense<(1.000000e+00,2.500000e+00)>
memref.global @d : memref<2xf16> = dense<[9.997550e-02, 3.000000e+00]>
memref.global @e : memref<f32> = dense<2.000000e+00>
memref.global @g : memref<2xindex> = dense<[-1, 2]>
memref.global @h : memref<2xf32> = dense<[1.000000e+00, 2.000000e+00]>
memref.global @i : memref<6xi64> = dense<0>
func.func @main() {
  %0 = memref.get_global @a : memref<2x2x3xf32>
  %cast = memref.cast %0 : memref<2x2x3xf32> to memref<*xf32>
  call @printMemrefF32(%cast) : (memref<*xf32>) -> ()
  %1 = memref.get_global @c : memref<2xcomplex<f32>>
  %cast_0 = memref.cast %1 : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%cast_0) : (memref<*xcomplex<f32>>) -> ()
  %2 = memref.get_global @d : memref<2xf16>
  %cast_1 = memref.cast %2 : memref<2xf16> to memref<*xf16>
  call @printMemrefF16(%cast_1) : (memref<*xf16>) -> ()
  %3 = memref.get_global @e : memref<f32>
  %cast_2 = memref.cast %3 : memref<f32> to memref<*xf32>
  call @printMemrefF32(%cast_2) : (memref<*xf32>) -> ()
  %4 = memref.get_global @g : memref<2xindex>
  %cast_3 = memref.cast %4 : memref<2xindex> to memref<*xindex>
  call @printMemrefInd(%cast_3) : (memref<*xindex>) -> ()
  %5 = memref.get_global @a2 : memref<2x2x3xf32>
  %cast_4 = memref.cast %5 : memref<2x2x3xf32> to memref<*xf32>
  call @printMemrefShapeF32(%cast_4) : (memref<*xf32>) -> ()
  %6 = memref.get_global @h : memref<2xf32>
  %cast_5 = memref.cast %6 : memref<2xf32> to memref<?xf32>
  call @printMemref1dF32(%cast_5) : (memref<?xf32>) -> ()
  call @printMemref0dF32(%3) : (memref<f32>) -> ()
  %7 = call @verifyMemRefF32(%cast_2, %cast_2) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %7 : i64
  %c7 = arith.constant 7 : index
  %c1000 = arith.constant 1000 : index
  %8 = call @rtsrand(%c7) : (index) -> !llvm.ptr
  %9 = call @rtrand(%8, %c1000) : (!llvm.ptr, index) -> index
  vector.print %9 : index
  %10 = call @rtrand(%8, %c1000) : (!llvm.ptr, index) -> index
  vector.print %10 : index
  %11 = memref.get_global @i : memref<6xi64>
  %cast_6 = memref.cast %11 : memref<6xi64> to memref<?xi64>
  %cast_7 = memref.cast %11 : memref<6xi64> to memref<*xi64>
  call @shuffle(%cast_6, %8) : (memref<?xi64>, !llvm.ptr) -> ()
  call @printMemrefI64(%cast_7) : (memref<*xi64>) -> ()
  return
}

// OUTPUT: Unranked Memref base@ = ADDRESS rank = 3 offset = 0 sizes = [2, 2, 3] strides = [6, 3, 1] data =
// OUTPUT: [[[1.5,    1e+10,    -0],
// OUTPUT: [nan,    -nan,    inf]],
// OUTPUT: [[1e-05,    123456,    0.5],
// OUTPUT: [1,    2,    1.23456e+06]]]
// OUTPUT: Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// OUTPUT: [(1,2.5),  (1,2.5)]
// OUTPUT: Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// OUTPUT: [0.0999756,  3]
// OUTPUT: Unranked Memref base@ = ADDRESS rank = 0 offset = 0 sizes = [] strides = [] data =
// OUTPUT: [2]
// OUTPUT: Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// OUTPUT: [18446744073709551615,  2]
// OUTPUT: Unranked Memref base@ = ADDRESS rank = 3 offset = 0 sizes = [2, 2, 3] strides = [6, 3, 1]
// OUTPUT: Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [2] strides = [1] data =
// OUTPUT: [1,  2]
// OUTPUT: Memref base@ = ADDRESS rank = 0 offset = 0 sizes = [] strides = [] data =
// OUTPUT: [2]
// OUTPUT: 0
// OUTPUT: 76
// OUTPUT: 227
// OUTPUT: Unranked Memref base@ = ADDRESS rank = 1 offset = 0 sizes = [6] strides = [1] data =
// OUTPUT: [2,  5,  4,  3,  0,  1]
