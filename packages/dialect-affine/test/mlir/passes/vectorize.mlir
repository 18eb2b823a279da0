// RUN: --affine-super-vectorize="virtual-vector-size=4 vectorize-reductions" --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK: affine.for %[[I:.*]] = 0 to 8 step 4 iter_args({{.*}}) -> (vector<4xi32>) {
  // CHECK: vector.transfer_read %arg1[%[[I]]], %{{.*}} {in_bounds = [true]}
  // CHECK: vector.transfer_write
  // CHECK: vector.reduction <add>
  // CHECK-NEXT: affine.for %{{.*}} = 8 to 9 iter_args
  %start = arith.constant 100 : i32
  %sum = affine.for %i = 0 to 9 iter_args(%s = %start) -> i32 {
    %x = affine.load %v[%i] : memref<10xi32>
    %k = arith.index_cast %i : index to i32
    %y = arith.muli %x, %k : i32
    affine.store %y, %v[%i] : memref<10xi32>
    %t = arith.addi %s, %y : i32
    affine.yield %t : i32
  }
  affine.store %sum, %a[0, 0] : memref<4x4xi32>
  // Each lane would need what the lane two before it writes.
  // CHECK: affine.for %{{.*}} = 2 to 10 {
  affine.for %i = 2 to 10 {
    %x = affine.load %v[%i - 2] : memref<10xi32>
    %y = arith.addi %x, %sum : i32
    affine.store %y, %v[%i] : memref<10xi32>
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
// OUTPUT: ( 259, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3 )
// OUTPUT: ( 0, 7, 259, 266, 518, 525, 777, 784, 1036, 1043 )
