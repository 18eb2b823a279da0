// TITLE: A kernel with a reduction (gpu)
// RUN: --gpu-kernel-outlining --gpu-lower-all-reduce
// CHECK: gpu.shuffle
// OUTPUT: ( 2016, 6112, 10208, 14304 )
// Four workgroups of 64 each add up their ids.
// It runs on wasm too, where Checks finds races.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c64 = arith.constant 64 : index
  %sums = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %id = gpu.global_id x
    %mine = arith.index_cast %id : index to i32
    %sum = gpu.all_reduce add %mine uniform {} : (i32) -> i32
    %leads = arith.cmpi eq, %tx, %c0 : index
    scf.if %leads {
      memref.store %sum, %sums[%bx] : memref<4xi32>
    }
    gpu.terminator
  }
  %all = vector.load %sums[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %all : vector<4xi32>
  return
}
