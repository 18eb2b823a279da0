memref.global "private" @whole : memref<4xi32> = dense<[0, -50, 7, 1]>
memref.global "private" @real : memref<2xf32> = dense<[0.5, -1.0]>
memref.global "private" @bytes : memref<3xi8> = dense<[1, 2, 3]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %whole = memref.get_global @whole : memref<4xi32>
  %real = memref.get_global @real : memref<2xf32>
  %bytes = memref.get_global @bytes : memref<3xi8>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %c3, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %c10, %sy = %c1, %sz = %c1) {
    %n = arith.index_cast %t : index to i32
    %five = arith.constant 5 : i32
    %signed = arith.subi %n, %five : i32
    %0 = memref.atomic_rmw addi %n, %whole[%c0] : (i32, memref<4xi32>) -> i32
    %1 = memref.atomic_rmw maxs %signed, %whole[%c1] : (i32, memref<4xi32>) -> i32
    %2 = memref.atomic_rmw mins %signed, %whole[%c2] : (i32, memref<4xi32>) -> i32
    %3 = memref.generic_atomic_rmw %whole[%c3] : memref<4xi32> {
    ^bb0(%old: i32):
      %twice = arith.addi %old, %old : i32
      memref.atomic_yield %twice : i32
    }
    %x = arith.sitofp %signed : i32 to f32
    %4 = memref.atomic_rmw addf %x, %real[%c0] : (f32, memref<2xf32>) -> f32
    %5 = memref.atomic_rmw maximumf %x, %real[%c1] : (f32, memref<2xf32>) -> f32
    %byte = arith.trunci %n : i32 to i8
    %6 = memref.atomic_rmw addi %byte, %bytes[%c1] : (i8, memref<3xi8>) -> i8
    gpu.terminator
  }
  %7 = vector.load %whole[%c0] : memref<4xi32>, vector<4xi32>
  // PRINTS: ( 135, 4, -5, 1073741824 )
  vector.print %7 : vector<4xi32>
  %8 = vector.load %real[%c0] : memref<2xf32>, vector<2xf32>
  // PRINTS: ( -14.5, 4 )
  vector.print %8 : vector<2xf32>
  %9 = vector.load %bytes[%c0] : memref<3xi8>, vector<3xi8>
  // PRINTS: ( 1, -119, 3 )
  vector.print %9 : vector<3xi8>
  return
}
