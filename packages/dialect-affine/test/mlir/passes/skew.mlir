// RUN: --affine-loop-skew --affine-loop-tile=tile-size=2 --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // Once skewed, both loops can be tiled.
  // CHECK-NEXT: affine.for {{.*}} step 2 {
  // CHECK-NEXT: affine.for {{.*}} step 2 {
  // CHECK-NEXT: affine.for %[[I:[^ ]*]] =
  // CHECK-NEXT: affine.for %[[J:[^ ]*]] =
  // CHECK-NEXT: affine.load %arg0[%[[I]] - 1, -%[[I]] + %[[J]] + 1]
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
// OUTPUT: ( 2, 7, 1, 8, 2, 8, 1, 8, 2, 8 )
