// TITLE: Branches into loops (cf, index)
// VIEW: passes
// RUN: --lift-cf-to-scf --canonicalize
// CHECK: scf.while
// OUTPUT: 111
// How many steps the Collatz sequence takes to reach 1.
// From 0 it never does: that is what Stop is for.
func.func @steps(%start: index) -> index {
  %c0 = index.constant 0
  %c1 = index.constant 1
  %c3 = index.constant 3
  cf.br ^test(%start, %c0 : index, index)
^test(%n: index, %count: index):
  %done = index.cmp eq(%n, %c1)
  cf.cond_br %done, ^exit, ^step
^step:
  %low = index.and %n, %c1
  %even = index.cmp eq(%low, %c0)
  %half = index.shru %n, %c1
  %triple = index.mul %n, %c3
  %up = index.add %triple, %c1
  %next = arith.select %even, %half, %up : index
  %more = index.add %count, %c1
  cf.br ^test(%next, %more : index, index)
^exit:
  return %count : index
}

func.func @main() {
  %start = index.constant 27
  %count = call @steps(%start) : (index) -> index
  vector.print %count : index
  return
}
