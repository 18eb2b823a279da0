// RUN: --affine-loop-fusion --mlir-print-local-scope
// CHECK-LABEL: @f
func.func @f(%a: memref<4x4xi32>, %v: memref<10xi32>, %n: index) {
  // The buffer between two loops shrinks to one element.
  // CHECK-NEXT: %[[T:.*]] = memref.alloc() : memref<1xi32>
  // CHECK-NEXT: affine.for
  // CHECK-NEXT:   affine.load
  // CHECK-NEXT:   affine.store {{.*}} %[[T]][0]
  // CHECK-NEXT:   affine.load %[[T]][0]
  %t = memref.alloc() : memref<4xi32>
  affine.for %i = 0 to 4 {
    %x = affine.load %a[%i, 0] : memref<4x4xi32>
    affine.store %x, %t[%i] : memref<4xi32>
  }
  affine.for %i = 0 to 4 {
    %x = affine.load %t[%i] : memref<4xi32>
    affine.store %x, %a[%i, 3] : memref<4x4xi32>
  }
  memref.dealloc %t : memref<4xi32>
  // The consumer reads one element ahead, so it runs one iteration behind.
  // CHECK: affine.for %[[I:.*]] = 1 to 10 {
  // CHECK:   affine.store {{.*}}[%[[I]]]
  // CHECK-NEXT: affine.load {{.*}}[%[[I]]]
  // CHECK-NEXT: affine.store {{.*}}[%[[I]] - 1]
  // CHECK-NOT: affine.for
  affine.for %i = 0 to 10 {
    %x = affine.load %v[%i] : memref<10xi32>
    %y = arith.muli %x, %x : i32
    affine.store %y, %v[%i] : memref<10xi32>
  }
  affine.for %i = 0 to 9 {
    %x = affine.load %v[%i + 1] : memref<10xi32>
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
// OUTPUT: ( 3, 1, 4, 3, 5, 9, 2, 5, 5, 3, 5, 5, 9, 7, 9, 9 )
// OUTPUT: ( 49, 1, 64, 4, 64, 1, 64, 4, 64, 64 )
