// RUN: --affine-parallelize=parallel-reductions --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK: affine.parallel (%{{.*}}) = (0) to (4) {
  // CHECK-NEXT: affine.parallel (%{{.*}}) = (0) to (4) reduce ("maxs") -> (i32) {
  %six = arith.constant 6 : i32
  affine.for %i = 0 to 4 {
    %most = affine.for %j = 0 to 4 iter_args(%m = %six) -> i32 {
      %x = affine.load %a[%i, %j] : memref<4x4xi32>
      %t = arith.maxsi %m, %x : i32
      affine.yield %t : i32
    }
    affine.store %most, %v[%i] : memref<10xi32>
  }
  // The view shows the elements that the next iteration reads.
  // CHECK: affine.for
  %next = memref.subview %v[1] [9] [1] : memref<10xi32> to memref<9xi32, strided<[1], offset: 1>>
  affine.for %i = 5 to 9 {
    %x = affine.load %v[%i] : memref<10xi32>
    affine.store %x, %next[%i] : memref<9xi32, strided<[1], offset: 1>>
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
// OUTPUT: ( 3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3 )
// OUTPUT: ( 6, 9, 8, 9, 2, 8, 8, 8, 8, 8 )
