// RUN: --affine-loop-tile="tile-size=2 separate" --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK-NEXT: affine.for %[[II:.*]] = 0 to %arg2 step 2 {
  // CHECK-NEXT:   affine.if affine_set<(d0)[s0] : (-d0 + s0 - 2 >= 0)>
  // CHECK-NEXT:     affine.for {{.*}} to affine_map<(d0) -> (d0 + 2)>(%[[II]]) {
  // CHECK:        } else {
  // CHECK-NEXT:     affine.for {{.*}} to min
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i, %i] : memref<4x4xi32>
    affine.store %x, %v[%i] : memref<10xi32>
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
// OUTPUT: ( 3, 9, 5, 8, 2, 8, 1, 8, 2, 8 )
