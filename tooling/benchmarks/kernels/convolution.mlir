// Applies 64 filters of 3 by 3 to an image of 32 channels.
func.func @kernel(%I: memref<32x114x114xf32>, %W: memref<64x32x3x3xf32>, %O: memref<64x112x112xf32>) {
  affine.for %f = 0 to 64 {
    affine.for %y = 0 to 112 {
      affine.for %x = 0 to 112 {
        affine.for %c = 0 to 32 {
          affine.for %p = 0 to 3 {
            affine.for %q = 0 to 3 {
              %0 = affine.load %O[%f, %y, %x] : memref<64x112x112xf32>
              %1 = affine.load %I[%c, %y + %p, %x + %q] : memref<32x114x114xf32>
              %2 = affine.load %W[%f, %c, %p, %q] : memref<64x32x3x3xf32>
              %3 = arith.mulf %1, %2 : f32
              %4 = arith.addf %0, %3 : f32
              affine.store %4, %O[%f, %y, %x] : memref<64x112x112xf32>
            }
          }
        }
      }
    }
  }
  return
}
