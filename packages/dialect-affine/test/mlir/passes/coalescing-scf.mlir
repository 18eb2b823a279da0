// RUN: --affine-loop-coalescing
// CHECK: scf.for
// CHECK-NOT: scf.for
// CHECK: arith.remui
// CHECK-NOT: scf.for
func.func @digits(%from: index, %to: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %r = scf.for %i = %from to %to step %c3 iter_args(%a = %c0) -> index {
    %s = scf.for %j = %c1 to %to step %c3 iter_args(%b = %a) -> index {
      %t = scf.for %k = %c0 to %c1 step %c1 iter_args(%c = %b) -> index {
        %shifted = arith.muli %c, %c10 : index
        %digit = arith.addi %i, %j : index
        %next = arith.addi %shifted, %digit : index
        scf.yield %next : index
      }
      scf.yield %t : index
    }
    scf.yield %s : index
  }
  return %r : index
}

func.func @main() {
  %from = arith.constant 0 : index
  %to = arith.constant 5 : index
  %below = arith.constant -9 : index
  %some = call @digits(%from, %to) : (index, index) -> index
  vector.print %some : index
  // OUTPUT: 1447
  %none = call @digits(%from, %below) : (index, index) -> index
  vector.print %none : index
  // OUTPUT: 0
  return
}
