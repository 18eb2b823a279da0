// RUN: --gpu-kernel-outlining
// RUN: --gpu-launch-sink-index-computations --gpu-kernel-outlining --check-prefix=SUNK

// CHECK: module attributes {gpu.container_module}
func.func private @square(%x: index) -> index {
  %y = arith.muli %x, %x : index
  return %y : index
}

// CHECK:      gpu.launch_func async @main_kernel::@main_kernel blocks in (%c2, %c1, %c1) threads in (%c3, %c1, %c1) args(%c1 : index, %alloc : memref<2x3xindex>)
// CHECK:      gpu.module @main_kernel
// CHECK-NEXT:   gpu.func @main_kernel(%arg0: index, %arg1: memref<2x3xindex>) kernel attributes {known_block_size = array<i32: 3, 1, 1>, known_grid_size = array<i32: 2, 1, 1>}
// CHECK:          func.call @square(%thread_id_x)
// CHECK:          gpu.return
// CHECK:        func.func private @square
// SUNK: args(%alloc : memref<2x3xindex>)
func.func @main() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  %table = memref.alloc() : memref<2x3xindex>
  %done = gpu.launch async blocks(%bx, %by, %bz) in (%gx = %two, %gy = %one, %gz = %one)
                           threads(%tx, %ty, %tz) in (%sx = %three, %sy = %one, %sz = %one) {
    %square = func.call @square(%tx) : (index) -> index
    %row = arith.muli %bx, %sx : index
    %sum = arith.addi %square, %row : index
    %next = arith.addi %sum, %one : index
    memref.store %next, %table[%bx, %tx] : memref<2x3xindex>
    gpu.terminator
  }
  gpu.wait [%done]
  %last = memref.load %table[%one, %two] : memref<2x3xindex>
  // OUTPUT: 8
  vector.print %last : index
  return
}
