// Solves a triangular system for many right-hand sides.
func.func @kernel(%L: memref<301x301xf32>, %X: memref<301x301xf32>) {
  affine.for %i = 0 to 301 {
    affine.for %j = 0 to 301 {
      affine.for %k = 0 to affine_map<(d0)->(d0)>(%i) {
        %0 = affine.load %X[%i, %j] : memref<301x301xf32>
        %1 = affine.load %L[%i, %k] : memref<301x301xf32>
        %2 = affine.load %X[%k, %j] : memref<301x301xf32>
        %3 = arith.mulf %1, %2 : f32
        %4 = arith.constant 0.001 : f32
        %5 = arith.mulf %3, %4 : f32
        %6 = arith.subf %0, %5 : f32
        affine.store %6, %X[%i, %j] : memref<301x301xf32>
      }
    }
  }
  return
}
