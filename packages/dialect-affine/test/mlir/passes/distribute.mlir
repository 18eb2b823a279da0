// RUN: --affine-loop-distribute --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // The second statement feeds the first one of the next iteration, so its loop comes first.
  // CHECK-NEXT: affine.for
  // CHECK-NEXT:   affine.load %arg0
  // CHECK-NEXT:   affine.store {{.*}} %arg1
  // CHECK-NEXT: }
  // CHECK-NEXT: affine.for
  // CHECK-NEXT:   affine.load %arg1
  affine.for %i = 0 to 4 {
    %x = affine.load %v[%i] : memref<10xi32>
    affine.store %x, %a[0, %i] : memref<4x4xi32>
    %y = affine.load %a[3, %i] : memref<4x4xi32>
    affine.store %y, %v[%i + 1] : memref<10xi32>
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
// OUTPUT: ( 2, 9, 7, 9, 5, 9, 2, 6, 5, 3, 5, 8, 9, 7, 9, 3 )
// OUTPUT: ( 2, 9, 7, 9, 3, 8, 1, 8, 2, 8 )
