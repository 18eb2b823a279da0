// RUN: --affine-schedule=scale=1000
// CHECK-LABEL: @columns
func.func @columns(%a: memref<3x6xf32>, %sums: memref<6xf32>) {
  // Neighbouring columns share a vector, so each sum keeps its order. Two columns are left over.
  // CHECK: vector.load %arg0
  // CHECK: arith.addf {{.*}} : vector<4xf32>
  // CHECK: memref.load %arg0
  // CHECK: arith.addf {{.*}} : f32
  affine.for %j = 0 to 6 {
    affine.for %i = 0 to 3 {
      %x = affine.load %a[%i, %j] : memref<3x6xf32>
      %old = affine.load %sums[%j] : memref<6xf32>
      %new = arith.addf %old, %x : f32
      affine.store %new, %sums[%j] : memref<6xf32>
    }
  }
  return
}

// CHECK-LABEL: @prefix
func.func @prefix(%v: memref<6xf32>) {
  // CHECK-NOT: vector<
  // CHECK: return
  affine.for %i = 1 to 6 {
    %before = affine.load %v[%i - 1] : memref<6xf32>
    %x = affine.load %v[%i] : memref<6xf32>
    %sum = arith.addf %before, %x : f32
    affine.store %sum, %v[%i] : memref<6xf32>
  }
  return
}

// In the first column, the 1 is lost only if it is added before the large numbers cancel.
memref.global @a : memref<3x6xf32> = dense<[[1.0, 1.0, 2.0, 3.0, 4.0, 5.0],
                                            [1.0e9, 1.0, 1.0, 1.0, 1.0, 1.0],
                                            [-1.0e9, 10.0, 20.0, 30.0, 40.0, 50.0]]>
memref.global @sums : memref<6xf32> = dense<0.0>

// CHECK-LABEL: @main
func.func @main() {
  %a = memref.get_global @a : memref<3x6xf32>
  %sums = memref.get_global @sums : memref<6xf32>
  call @columns(%a, %sums) : (memref<3x6xf32>, memref<6xf32>) -> ()
  call @prefix(%sums) : (memref<6xf32>) -> ()
  %all = affine.vector_load %sums[0] : memref<6xf32>, vector<6xf32>
  vector.print %all : vector<6xf32>
  return
}
// OUTPUT: ( 0, 12, 35, 69, 114, 170 )
