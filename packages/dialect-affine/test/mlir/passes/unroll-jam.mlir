// RUN: --affine-loop-unroll-jam=unroll-jam-factor=2 --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK: affine.for %[[I:.*]] = 0 to 4 step 2 {
  // CHECK-NEXT: %[[SUM:.*]]:2 = affine.for
  // CHECK: affine.store %[[SUM]]#0, %arg1[%[[I]]]
  // CHECK-NEXT: affine.store %[[SUM]]#1, %arg1[%[[I]] + 1]
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 4 {
    %sum = affine.for %j = 0 to 4 iter_args(%s = %zero) -> i32 {
      %x = affine.load %a[%i, %j] : memref<4x4xi32>
      %t = arith.addi %s, %x : i32
      affine.yield %t : i32
    }
    affine.store %sum, %v[%i] : memref<10xi32>
  }
  // The distance (1, -1) would be reversed.
  // CHECK: affine.for {{.*}} = 1 to 4 {
  affine.for %i = 1 to 4 {
    affine.for %j = 0 to 3 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<4x4xi32>
      affine.store %x, %a[%i, %j] : memref<4x4xi32>
    }
  }
  return
}

memref.global @a : memref<4x4xi32> = dense<[[3, 1, 4, 1], [5, 9, 2, 6], [5, 3, 5, 8], [9, 7, 9, 3]]>
memref.global @v : memref<10xi32> = dense<[2, 7, 1, 8, 2, 8, 1, 8, 2, 8]>

// CHECK-LABEL: @main
func.func @main() {
  %a = memref.get_global @a : memref<4x4xi32>
  %v = memref.get_global @v : memref<10xi32>
  %n = arith.constant 3 : index
  call @f(%a, %v, %n) : (memref<4x4xi32>, memref<10xi32>, index) -> ()
  %flat = memref.collapse_shape %a [[0, 1]] : memref<4x4xi32> into memref<16xi32>
  %all = affine.vector_load %flat[0] : memref<16xi32>, vector<16xi32>
  vector.print %all : vector<16xi32>
  %list = affine.vector_load %v[0] : memref<10xi32>, vector<10xi32>
  vector.print %list : vector<10xi32>
  return
}
// OUTPUT: ( 3, 1, 4, 1, 1, 4, 1, 6, 4, 1, 6, 8, 1, 6, 8, 3 )
// OUTPUT: ( 9, 22, 21, 28, 2, 8, 1, 8, 2, 8 )
