// TITLE: Matrix product (affine)
// VIEW: loops
// RUN: --affine-loop-tile=tile-size=32 --affine-scalrep --lower-affine
// CHECK: scf.for
// OUTPUT: 65280
// The plain triple loop. At -O3 the scheduler finds
// a faster order: Run it at -O0 to compare.
!matrix = memref<256x256xf32>

func.func @matmul(%a: !matrix, %b: !matrix, %c: !matrix) {
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      affine.for %k = 0 to 256 {
        %x = affine.load %a[%i, %k] : !matrix
        %y = affine.load %b[%k, %j] : !matrix
        %old = affine.load %c[%i, %j] : !matrix
        %product = arith.mulf %x, %y : f32
        %new = arith.addf %old, %product : f32
        affine.store %new, %c[%i, %j] : !matrix
      }
    }
  }
  return
}

func.func @main() {
  %a = memref.alloc() : !matrix
  %b = memref.alloc() : !matrix
  %c = memref.alloc() : !matrix
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  affine.for %i = 0 to 256 {
    affine.for %j = 0 to 256 {
      %column = arith.index_cast %j : index to i32
      %x = arith.sitofp %column : i32 to f32
      affine.store %x, %a[%i, %j] : !matrix
      affine.store %two, %b[%i, %j] : !matrix
      affine.store %zero, %c[%i, %j] : !matrix
    }
  }
  call @matmul(%a, %b, %c) : (!matrix, !matrix, !matrix) -> ()
  // 2 * (0 + 1 + ... + 255)
  %corner = affine.load %c[255, 255] : !matrix
  vector.print %corner : f32
  return
}
