// TITLE: Dependences in a triangle (affine)
// VIEW: loops
// RUN: --affine-parallelize
// CHECK: affine.parallel
// OUTPUT: 118264581564861424
// Pascal's triangle. Each row needs the one above it,
// but the entries of a row are independent.
!table = memref<61x61xi64>

func.func @triangle(%t: !table) {
  affine.for %n = 2 to 61 {
    affine.for %k = 1 to affine_map<(n) -> (n)>(%n) {
      %left = affine.load %t[%n - 1, %k - 1] : !table
      %right = affine.load %t[%n - 1, %k] : !table
      %sum = arith.addi %left, %right : i64
      affine.store %sum, %t[%n, %k] : !table
    }
  }
  return
}

func.func @main() {
  %t = memref.alloc() : !table
  %one = arith.constant 1 : i64
  affine.for %n = 0 to 61 {
    affine.store %one, %t[%n, 0] : !table
    affine.store %one, %t[%n, %n] : !table
  }
  call @triangle(%t) : (!table) -> ()
  // 60 choose 30
  %middle = affine.load %t[60, 30] : !table
  vector.print %middle : i64
  return
}
