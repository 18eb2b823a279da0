// RUN: --mlir-print-local-scope
// CHECK-LABEL: @all
func.func @all(%m: memref<8x8xf32>, %n: index, %tag: memref<1xi32>, %fast: memref<8xf32, 1>, %x: f32, %v: vector<4xf32>) {
  // CHECK: affine.parallel (%arg6, %arg7) = (max(0, %arg1), symbol(%arg1)) to (min(8, %arg1 + 1), 4) step (2, 1) reduce ("addf") -> (f32) {
  %r = affine.parallel (%i, %j) = (max(0, %n), symbol(%n)) to (min(8, %n + 1), 4) step (2, 1) reduce ("addf") -> f32 {
    // CHECK-NEXT: affine.dma_start %arg0[%arg6, %arg7 + 1], %arg3[%arg6], %arg2[0], %arg1 : memref<8x8xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_start %m[%i, 1 + %j], %fast[%i], %tag[0], %n, : memref<8x8xf32>, memref<8xf32, 1>, memref<1xi32>
    // CHECK-NEXT: affine.dma_wait %arg2[0], %arg1 : memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
    // CHECK-NEXT: affine.prefetch %arg0[%arg6, %arg7], write, locality<2>, data {hot} : memref<8x8xf32>
    affine.prefetch %m[%i, %j], write, locality<2>, data {hot} : memref<8x8xf32>
    // CHECK-NEXT: affine.vector_store %arg5, %arg0[%arg6, 0] : memref<8x8xf32>, vector<4xf32>
    affine.vector_store %v, %m[%i, 0] : memref<8x8xf32>, vector<4xf32>
    // CHECK-NEXT: affine.linearize_index disjoint [%arg6, %arg7] by (4, %arg1) : index
    %l = affine.linearize_index disjoint [%i, %j] by (4, %n) : index
    // CHECK-NEXT: affine.delinearize_index %1 into (%arg1) : index, index
    %d:2 = affine.delinearize_index %l into (%n) : index, index
    // CHECK-NEXT: affine.for %arg8 = max affine_map<(d0) -> (d0, 0)>(%arg6) to %arg1 step 2 iter_args(%arg9 = %arg4) -> (f32) {
    %z = affine.for %k = max affine_map<(d0) -> (d0, 0)>(%i) to %n step 2 iter_args(%q = %x) -> f32 {
      affine.yield %q : f32
    }
    affine.yield %z : f32
  }
  return
}
