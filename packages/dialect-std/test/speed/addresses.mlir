// RUN: --lower-memref --canonicalize --reduce-addresses --cse --canonicalize

// The neighbours in a row share one address, and no product is left in the inner loop.
// CHECK-LABEL: func.func @blur
// CHECK: scf.for
// CHECK: arith.muli {{.*}} : i32
// CHECK: scf.for {{.*}} -> (i32, i32) {
// CHECK-NOT: arith.muli
// CHECK: %[[LEFT:.*]] = llvm.inttoptr
// CHECK: llvm.getelementptr %[[LEFT]][8]
// CHECK-NOT: arith.muli
// CHECK: scf.yield
func.func @blur(%in: memref<?x?xi32>, %out: memref<?x?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c1 to %last step %c1 {
      %before = arith.subi %j, %c1 : index
      %after = arith.addi %j, %c1 : index
      %y = memref.load %in[%i, %after] : memref<?x?xi32>
      %x = memref.load %in[%i, %before] : memref<?x?xi32>
      %sum = arith.addi %x, %y : i32
      memref.store %sum, %out[%j, %i] : memref<?x?xi32>
    }
  }
  return
}

// Counters beyond 32 bits, narrow counters that wrap, and a neighbour far below the buffer that is never read.
func.func @awkward(%m: memref<?x?xi32>, %far: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %gap = arith.constant 100000000 : index
  %end = arith.addi %far, %c3 : index
  %first = scf.for %i = %far to %end step %c1 iter_args(%sum = %zero) -> i32 {
    %j = arith.subi %i, %far : index
    %never = arith.cmpi sge, %j, %gap : index
    scf.if %never {
      %below = arith.subi %j, %gap : index
      memref.store %sum, %m[%c0, %below] : memref<?x?xi32>
    }
    %x = memref.load %m[%j, %j] : memref<?x?xi32>
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  %from = arith.constant 124 : i8
  %to = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  %second = scf.for %i = %from to %to step %one iter_args(%sum = %first) -> i32 : i8 {
    %wrap = arith.constant -124 : i8
    %small = arith.addi %i, %wrap : i8
    %j = arith.index_cast %small : i8 to index
    %x = memref.load %m[%c1, %j] : memref<?x?xi32>
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %second : i32
}

memref.global "private" @grid : memref<4x4xi32> = dense<[[1, 2, 3, 4], [10, 20, 30, 40], [100, 200, 300, 400], [0, 0, 0, 0]]>

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %far = arith.constant 0x7ffffffff : index
  %grid = memref.get_global @grid : memref<4x4xi32>
  %in = memref.cast %grid : memref<4x4xi32> to memref<?x?xi32>
  %out = memref.alloc(%c4, %c4) : memref<?x?xi32>
  call @blur(%in, %out, %c4) : (memref<?x?xi32>, memref<?x?xi32>, index) -> ()
  %x = memref.load %out[%c2, %c1] : memref<?x?xi32>
  %y = call @awkward(%in, %far) : (memref<?x?xi32>, index) -> i32
  vector.print %x : i32
  vector.print %y : i32
  // OUTPUT: 60
  // OUTPUT: 381
  return
}
