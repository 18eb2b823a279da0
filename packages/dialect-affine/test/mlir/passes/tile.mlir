// RUN: --affine-loop-tile=tile-size=2 --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK-NEXT: affine.for %[[II:.*]] = 0 to 4 step 2 {
  // CHECK-NEXT:   affine.for %[[JJ:.*]] = 0 to affine_map<(d0) -> (d0 + 1)>(%[[II]]) step 2 {
  // CHECK-NEXT:     affine.for %[[I:.*]] = affine_map<(d0) -> (d0)>(%[[II]]) to affine_map<(d0) -> (d0 + 2)>(%[[II]]) {
  // CHECK-NEXT:       affine.for {{.*}} to min
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      %x = affine.load %a[%j, %i] : memref<4x4xi32>
      affine.store %x, %a[%i, %j] : memref<4x4xi32>
    }
  }
  // The distance (1, -1) leaves only the outer loop to be tiled.
  // CHECK: affine.for {{.*}} = 1 to 4 step 2 {
  // CHECK-NEXT: affine.for {{.*}} to min
  // CHECK-NEXT: affine.for {{.*}} = 0 to 3 {
  affine.for %i = 1 to 4 {
    affine.for %j = 0 to 3 {
      %x = affine.load %a[%i - 1, %j + 1] : memref<4x4xi32>
      %y = affine.load %a[%i, %j] : memref<4x4xi32>
      %z = arith.addi %x, %y : i32
      affine.store %z, %a[%i, %j] : memref<4x4xi32>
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
// OUTPUT: ( 3, 1, 4, 1, 2, 13, 3, 6, 17, 5, 11, 8, 6, 17, 16, 3 )
// OUTPUT: ( 2, 7, 1, 8, 2, 8, 1, 8, 2, 8 )
