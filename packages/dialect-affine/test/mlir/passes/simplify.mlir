// RUN: --affine-simplify-structures --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK-NEXT: affine.for %[[I:.*]] = 4 to 8 {
  // CHECK-NEXT: %[[X:.*]] = affine.load %arg0[1, %[[I]] - 4]
  // CHECK-NEXT: affine.store %[[X]], %arg1[%[[I]]]
  // CHECK-NEXT: }
  affine.for %i = 4 to 8 {
    %x = affine.load %a[%i floordiv 4, %i mod 4] : memref<4x4xi32>
    affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%i) {
      affine.store %x, %v[%i] : memref<10xi32>
    }
    affine.if affine_set<(d0) : (d0 * 2 - 9 == 0)>(%i) {
      affine.store %x, %v[0] : memref<10xi32>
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
// OUTPUT: ( 3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3 )
// OUTPUT: ( 2, 7, 1, 8, 5, 9, 2, 6, 2, 8 )
