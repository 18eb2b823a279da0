// RUN: --lower-memref --canonicalize --reduce-addresses --canonicalize --drop-loop-counters

// CHECK-LABEL: func.func @backwards
// CHECK-NOT: scf.for
// CHECK: scf.while
// CHECK: arith.cmpi ne, {{.*}} : i32
func.func @backwards(%m: memref<8xi32>, %from: index, %to: index) -> i32 {
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %zero = arith.constant 0 : i32
  %sum = scf.for %i = %from to %to step %c3 iter_args(%sum = %zero) -> i32 {
    %j = arith.subi %c7, %i : index
    %x = memref.load %m[%j] : memref<8xi32>
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// An address that is not always accessed may go around memory, so it cannot tell when the loop ends.
// CHECK-LABEL: func.func @rarely
// CHECK: scf.for
func.func @rarely(%m: memref<8xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %far = arith.constant 0x10000000 : index
  %zero = arith.constant 0 : i32
  %trips = scf.for %i = %c0 to %n step %c1 iter_args(%trips = %c0) -> index {
    %first = arith.cmpi eq, %trips, %c0 : index
    scf.if %first {
      %j = arith.muli %i, %far : index
      memref.store %zero, %m[%j] : memref<8xi32>
    }
    %next = arith.addi %trips, %c1 : index
    scf.yield %next : index
  }
  return %trips : index
}

memref.global "private" @powers : memref<8xi32> = dense<[1, 2, 4, 8, 16, 32, 64, 128]>

func.func @main() {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %m = memref.get_global @powers : memref<8xi32>
  %three = call @backwards(%m, %c1, %c8) : (memref<8xi32>, index, index) -> i32
  %two = call @backwards(%m, %c1, %c7) : (memref<8xi32>, index, index) -> i32
  %none = call @backwards(%m, %c7, %c1) : (memref<8xi32>, index, index) -> i32
  %trips = call @rarely(%m, %c7) : (memref<8xi32>, index) -> index
  vector.print %three : i32
  vector.print %two : i32
  vector.print %none : i32
  vector.print %trips : index
  // OUTPUT: 73
  // OUTPUT: 72
  // OUTPUT: 0
  // OUTPUT: 7
  return
}
