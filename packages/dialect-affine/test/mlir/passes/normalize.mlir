// RUN: --affine-loop-normalize --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // CHECK-NEXT: affine.for %[[I:.*]] = 0 to affine_map<()[s0] -> ((-s0 + 10) ceildiv 3)>()[%arg2] {
  // CHECK-NEXT: affine.load %arg1[%[[I]] * 3 + symbol(%arg2)]
  affine.for %i = %n to 10 step 3 {
    %x = affine.load %v[%i] : memref<10xi32>
    affine.store %x, %v[%i - 3] : memref<10xi32>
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
// OUTPUT: ( 8, 7, 1, 1, 2, 8, 8, 8, 2, 8 )
