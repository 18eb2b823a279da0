// RUN: --mem2reg --canonicalize

// CHECK-LABEL: func.func @constants
// CHECK: %[[BUFFER:.*]] = memref.alloc(%arg0) : memref<4x?xi32>
// CHECK: %[[VIEW:.*]] = memref.subview %[[BUFFER]][1, 0] [2, %arg0] [1, 1] : memref<4x?xi32> to memref<2x?xi32, strided<[?, 1], offset: ?>>
// CHECK: memref.store %{{.*}}, %[[VIEW]]
// CHECK: memref.dealloc %[[BUFFER]]
// CHECK: return %{{.*}}, %arg0
func.func @constants(%n: index) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %m = memref.alloc(%c4, %n) : memref<?x?xi32>
  %v = memref.subview %m[%c1, 0] [%c2, %n] [1, %c1] : memref<?x?xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  memref.store %seven, %v[%c1, %c0] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %x = memref.load %m[%c2, %c0] : memref<?x?xi32>
  %size = memref.dim %v, %c1 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  memref.dealloc %m : memref<?x?xi32>
  return %x, %size : i32, index
}

// CHECK-LABEL: func.func @needless
// CHECK-NEXT: return %arg0
func.func @needless(%x: i32) -> i32 {
  %unread = memref.alloc() : memref<i32>
  memref.store %x, %unread[] : memref<i32>
  memref.dealloc %unread : memref<i32>
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  %y = memref.load %slot[] : memref<i32>
  return %y : i32
}

// CHECK-LABEL: func.func @compose
// CHECK-NEXT: memref.transpose %arg0 (d0, d1, d2) -> (d2, d1, d0)
// CHECK-NEXT: memref.collapse_shape %arg0 {{\[}}[0, 1, 2]]
// CHECK-NEXT: return
func.func @compose(%m: memref<2x3x4xf32>) -> (memref<4x3x2xf32, strided<[1, 4, 12]>>, memref<24xf32>) {
  memref.copy %m, %m : memref<2x3x4xf32> to memref<2x3x4xf32>
  %a = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %b = memref.transpose %a (i, j, k) -> (j, i, k) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<4x3x2xf32, strided<[1, 4, 12]>>
  %c = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %d = memref.collapse_shape %c [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  return %b, %d : memref<4x3x2xf32, strided<[1, 4, 12]>>, memref<24xf32>
}

// A constant that would put the slice out of bounds stays an operand, so the op stays valid.
// CHECK-LABEL: func.func @overrun
// CHECK: memref.subview %arg0[%c9]
func.func @overrun(%m: memref<4xf32>) -> memref<1xf32, strided<[1], offset: ?>> {
  %c9 = arith.constant 9 : index
  %v = memref.subview %m[%c9] [1] [1] : memref<4xf32> to memref<1xf32, strided<[1], offset: ?>>
  return %v : memref<1xf32, strided<[1], offset: ?>>
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %x, %size = call @constants(%c3) : (index) -> (i32, index)
  %y = call @needless(%x) : (i32) -> i32
  vector.print %y : i32
  vector.print %size : index
  // OUTPUT: 7
  // OUTPUT: 3
  return
}
