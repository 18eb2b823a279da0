// RUN: --loop-invariant-code-motion

// The division stays, since it would trap where the loops do not run.
// CHECK-LABEL: @sum
// CHECK:      arith.muli %arg1, %arg1
// CHECK-NEXT: scf.for
// CHECK-NEXT:   arith.muli
// CHECK-NEXT:   scf.for
// CHECK-NEXT:     arith.divui
func.func @sum(%n: index, %k: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %total = scf.for %i = %zero to %n step %one iter_args(%outer = %zero) -> index {
    %row = scf.for %j = %zero to %n step %one iter_args(%inner = %outer) -> index {
      %square = arith.muli %k, %k : index
      %scaled = arith.muli %square, %i : index
      %share = arith.divui %scaled, %n : index
      %next = arith.addi %inner, %share : index
      scf.yield %next : index
    }
    scf.yield %row : index
  }
  return %total : index
}

func.func @main() {
  %zero = arith.constant 0 : index
  %three = arith.constant 3 : index
  %none = call @sum(%zero, %three) : (index, index) -> index
  // OUTPUT: 0
  vector.print %none : index
  %some = call @sum(%three, %three) : (index, index) -> index
  // OUTPUT: 27
  vector.print %some : index
  return
}
