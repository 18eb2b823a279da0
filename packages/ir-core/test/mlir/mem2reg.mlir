// RUN: --mem2reg

// CHECK-LABEL: @collatz
// CHECK-NOT: memref
// CHECK:     ^bb1(%{{[0-9]+}}: i32, %{{[0-9]+}}: i32):
// CHECK-NOT: memref
func.func @collatz(%start: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %n = memref.alloca() : memref<i32>
  %steps = memref.alloca() : memref<i32>
  memref.store %start, %n[] : memref<i32>
  memref.store %zero, %steps[] : memref<i32>
  cf.br ^test
^test:
  %x = memref.load %n[] : memref<i32>
  %done = arith.cmpi eq, %x, %one : i32
  cf.cond_br %done, ^end, ^step
^step:
  %half = arith.shrui %x, %one : i32
  memref.store %half, %n[] : memref<i32>
  %odd = arith.trunci %x : i32 to i1
  scf.if %odd {
    %triple = arith.muli %x, %three : i32
    %grown = arith.addi %triple, %one : i32
    memref.store %grown, %n[] : memref<i32>
  }
  %count = memref.load %steps[] : memref<i32>
  %next = arith.addi %count, %one : i32
  memref.store %next, %steps[] : memref<i32>
  cf.br ^test
^end:
  %result = memref.load %steps[] : memref<i32>
  return %result : i32
}

// CHECK-LABEL: @increment
func.func private @increment(%cell: memref<i32>) {
  %one = arith.constant 1 : i32
  %x = memref.load %cell[] : memref<i32>
  %y = arith.addi %x, %one : i32
  memref.store %y, %cell[] : memref<i32>
  return
}

// A slot that is passed to a call stays.
// CHECK-LABEL: @main
// CHECK:     memref.alloca
// CHECK-NOT: memref.alloca
// CHECK:     scf.for {{.*}} iter_args
func.func @main() {
  %from = arith.constant 1 : index
  %to = arith.constant 8 : index
  %zero = arith.constant 0 : i32
  %total = memref.alloca() : memref<i32>
  %passed = memref.alloca() : memref<i32>
  memref.store %zero, %total[] : memref<i32>
  scf.for %i = %from to %to step %from {
    %start = arith.index_cast %i : index to i32
    %steps = func.call @collatz(%start) : (i32) -> i32
    %sum = memref.load %total[] : memref<i32>
    %next = arith.addi %sum, %steps : i32
    memref.store %next, %total[] : memref<i32>
  }
  %all = memref.load %total[] : memref<i32>
  memref.store %all, %passed[] : memref<i32>
  call @increment(%passed) : (memref<i32>) -> ()
  %result = memref.load %passed[] : memref<i32>
  // OUTPUT: 40
  vector.print %result : i32
  return
}
