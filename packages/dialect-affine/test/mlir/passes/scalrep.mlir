// RUN: --affine-scalrep --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK-NEXT: %[[X:.*]] = affine.load %arg1[0]
  // CHECK-NEXT: %[[Y:.*]] = arith.addi %[[X]], %[[X]]
  // CHECK-NEXT: affine.store %[[Y]], %arg1[1]
  %cell = memref.alloca() : memref<i32>
  %x = affine.load %v[0] : memref<10xi32>
  affine.store %x, %cell[] : memref<i32>
  affine.store %x, %v[1] : memref<10xi32>
  %again = affine.load %v[0] : memref<10xi32>
  %kept = affine.load %cell[] : memref<i32>
  %y = arith.addi %again, %kept : i32
  affine.store %y, %v[1] : memref<10xi32>
  // The loop may write the element, so it is read anew.
  // CHECK-NEXT: affine.for
  // CHECK-NEXT: affine.load %arg1[1]
  affine.for %i = 0 to %n {
    %old = affine.load %v[1] : memref<10xi32>
    %new = arith.addi %old, %y : i32
    affine.store %new, %v[%i] : memref<10xi32>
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
// OUTPUT: ( 8, 8, 12, 8, 2, 8, 1, 8, 2, 8 )
