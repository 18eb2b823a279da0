// RUN: --expand-strided-metadata
// CHECK-LABEL: func.func @window
// CHECK: memref.extract_strided_metadata %arg0
// CHECK: memref.reinterpret_cast
// CHECK-NOT: memref.subview
// CHECK-NOT: memref.collapse_shape
// CHECK-NOT: memref.expand_shape

func.func private @printMemrefI32(memref<*xi32>)

memref.global "private" constant @grid : memref<4x6xi32> = dense<[
  [0, 1, 2, 3, 4, 5], [10, 11, 12, 13, 14, 15], [20, 21, 22, 23, 24, 25], [30, 31, 32, 33, 34, 35]]>

func.func @window(%m: memref<?x?xi32>, %row: index, %width: index) {
  %w = memref.subview %m[%row, 1] [2, %width] [2, 2] : memref<?x?xi32> to memref<2x?xi32, strided<[?, 2], offset: ?>>
  %u = memref.cast %w : memref<2x?xi32, strided<[?, 2], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> ()
  %column = memref.subview %w[0, 1] [2, 1] [1, 1]
    : memref<2x?xi32, strided<[?, 2], offset: ?>> to memref<2xi32, strided<[?], offset: ?>>
  %v = memref.cast %column : memref<2xi32, strided<[?], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%v) : (memref<*xi32>) -> ()
  return
}

// The last dimension has size 1 at run time, so the stride of the one before it counts.
func.func @flatten(%m: memref<4x6xi32>, %one: index) -> i32 {
  %c3 = arith.constant 3 : index
  %s = memref.subview %m[0, 2] [4, %one] [1, 1] : memref<4x6xi32> to memref<4x?xi32, strided<[6, 1], offset: 2>>
  %f = memref.collapse_shape %s [[0, 1]] : memref<4x?xi32, strided<[6, 1], offset: 2>> into memref<?xi32, strided<[?], offset: 2>>
  %x = memref.load %f[%c3] : memref<?xi32, strided<[?], offset: 2>>
  return %x : i32
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %g = memref.get_global @grid : memref<4x6xi32>
  %d = memref.cast %g : memref<4x6xi32> to memref<?x?xi32>
  call @window(%d, %c1, %c3) : (memref<?x?xi32>, index, index) -> ()
  // OUTPUT: Unranked Memref base@ = ADDRESS rank = 2 offset = 7 sizes = [2, 3] strides = [12, 2] data =
  // OUTPUT: [[11,   13,   15],
  // OUTPUT: [31,   33,   35]]
  // OUTPUT: Unranked Memref base@ = ADDRESS rank = 1 offset = 9 sizes = [2] strides = [12] data =
  // OUTPUT: [13,  33]
  %flat = call @flatten(%g, %c1) : (memref<4x6xi32>, index) -> i32
  vector.print %flat : i32
  // OUTPUT: 32

  %e = memref.expand_shape %d [[0], [1, 2]] output_shape [%c4, %c2, 3] : memref<?x?xi32> into memref<?x?x3xi32>
  %x = memref.load %e[%c2, %c1, %c1] : memref<?x?x3xi32>
  vector.print %x : i32
  // OUTPUT: 24
  %t = memref.transpose %g (i, j) -> (j, i) : memref<4x6xi32> to memref<6x4xi32, strided<[1, 6]>>
  %y = memref.load %t[%c1, %c3] : memref<6x4xi32, strided<[1, 6]>>
  vector.print %y : i32
  // OUTPUT: 31
  %backwards = memref.reinterpret_cast %g to offset: [23], sizes: [24], strides: [-1]
    : memref<4x6xi32> to memref<24xi32, strided<[-1], offset: 23>>
  %z = memref.load %backwards[%c2] : memref<24xi32, strided<[-1], offset: 23>>
  vector.print %z : i32
  // OUTPUT: 33

  %bytes = memref.alloc() : memref<16xi8>
  %words = memref.view %bytes[%c0][] : memref<16xi8> to memref<4xi32>
  %word = arith.constant 0x04030201 : i32
  memref.store %word, %words[%c0] : memref<4xi32>
  %halves = memref.view %bytes[%c2][%c3] : memref<16xi8> to memref<?xi16>
  %half = memref.load %halves[%c0] : memref<?xi16>
  vector.print %half : i16
  // OUTPUT: 1027
  memref.dealloc %bytes : memref<16xi8>
  return
}
