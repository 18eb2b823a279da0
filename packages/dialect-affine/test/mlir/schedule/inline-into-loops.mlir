// RUN: --inline-into-loops

func.func private @square(%x: i32) -> i32 {
  %product = arith.muli %x, %x : i32
  return %product : i32
}

func.func private @first(%numbers: memref<4xi32>) -> i32 {
  %x = affine.load %numbers[0] : memref<4xi32>
  return %x : i32
}

// A call stays if it stands outside the loop, or takes more than numbers.
// CHECK-LABEL: func @main
//       CHECK:   call @square
//       CHECK:   affine.for
//   CHECK-NOT:     call @square
//       CHECK:     arith.muli
//   CHECK-NOT:     call @square
//       CHECK:     call @first
func.func @main() {
  %numbers = memref.alloca() : memref<4xi32>
  %three = arith.constant 3 : i32
  %nine = call @square(%three) : (i32) -> i32
  affine.store %nine, %numbers[0] : memref<4xi32>
  affine.for %i = 1 to 4 {
    %n = arith.index_cast %i : index to i32
    %square = func.call @square(%n) : (i32) -> i32
    %first = func.call @first(%numbers) : (memref<4xi32>) -> i32
    %sum = arith.addi %square, %first : i32
    affine.store %sum, %numbers[%i] : memref<4xi32>
  }
  %last = affine.load %numbers[3] : memref<4xi32>
  // OUTPUT: 18
  vector.print %last : i32
  return
}
