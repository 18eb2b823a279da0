// RUN: --canonicalize

// CHECK-LABEL: @main
// CHECK:      gpu.launch
// CHECK:        gpu.barrier
// CHECK-NEXT:   gpu.printf "%ld of %ld\0A", %c0, %c1
func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %buffer = gpu.alloc (%one) : memref<?xf32>
  %size = memref.dim %buffer, %zero : memref<?xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    gpu.barrier
    gpu.barrier
    // OUTPUT: 0 of 1
    gpu.printf "%ld of %ld\n", %tx, %size : index, index
    gpu.terminator
  }
  return
}
