// RUN: --gpu-lower-all-reduce

// Only the reduction that some lanes skip is left: shuffles could not tell which lanes are active.
// CHECK-NOT: gpu.subgroup_reduce
// CHECK:     scf.if
// CHECK-NEXT:  gpu.subgroup_reduce
// CHECK-NOT: gpu.subgroup_reduce
func.func @main() {
  %one = arith.constant 1 : index
  %size = arith.constant 39 : index
  %out = memref.alloc() : memref<4x39xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
             threads(%tx, %ty, %tz) in (%sx = %size, %sy = %one, %sz = %one) {
    %x = arith.index_cast %tx : index to i32
    %all = gpu.subgroup_reduce add %x : (i32) -> i32
    %near = gpu.subgroup_reduce add %x cluster(size = 4) : (i32) -> i32
    %apart = gpu.subgroup_reduce add %x cluster(size = 4, stride = 2) : (i32) -> i32
    %odd = arith.trunci %x : i32 to i1
    %some = scf.if %odd -> i32 {
      %sum = gpu.subgroup_reduce add %x : (i32) -> i32
      scf.yield %sum : i32
    } else {
      %first = gpu.subgroup_broadcast %x, first_active_lane : i32
      scf.yield %first : i32
    }
    affine.store %all, %out[0, %tx] : memref<4x39xi32>
    affine.store %near, %out[1, %tx] : memref<4x39xi32>
    affine.store %apart, %out[2, %tx] : memref<4x39xi32>
    affine.store %some, %out[3, %tx] : memref<4x39xi32>
    gpu.terminator
  }
  // Lanes 30 and 31 of the first subgroup, and all seven of the second.
  // OUTPUT: ( 496, 496, 245, 245, 245, 245, 245, 245, 245 )
  // OUTPUT: ( 118, 118, 134, 134, 134, 134, 111, 111, 111 )
  // OUTPUT: ( 108, 112, 140, 105, 140, 105, 140, 105, 140 )
  // OUTPUT: ( 0, 256, 32, 105, 32, 105, 32, 105, 32 )
  affine.for %row = 0 to 4 {
    %lanes = affine.vector_load %out[%row, 30] : memref<4x39xi32>, vector<9xi32>
    vector.print %lanes : vector<9xi32>
  }
  return
}
