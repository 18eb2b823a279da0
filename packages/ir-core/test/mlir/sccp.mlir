// RUN: --sccp

// The argument is 3 at the only call, so the branch that would change %x never runs.
// CHECK-LABEL: @settle
// CHECK-NOT: arith.muli
// CHECK:     return %c3_i32
func.func private @settle(%start: i32, %rounds: index) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %last = scf.for %i = %zero to %rounds step %one iter_args(%x = %start) -> i32 {
    %same = arith.cmpi eq, %x, %three : i32
    %y = scf.if %same -> i32 {
      scf.yield %x : i32
    } else {
      scf.yield %start : i32
    }
    scf.yield %y : i32
  }
  %square = arith.muli %last, %last : i32
  %root = arith.divsi %square, %three : i32
  return %root : i32
}

// Anyone may call a public function.
// CHECK-LABEL: @open
// CHECK-NEXT: arith.addi %arg0, %arg0
func.func @open(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

// CHECK-LABEL: @main
// CHECK: vector.print %c3_i32
func.func @main() {
  %three = arith.constant 3 : i32
  %rounds = arith.constant 9 : index
  %x = call @settle(%three, %rounds) : (i32, index) -> i32
  // OUTPUT: 3
  vector.print %x : i32
  %y = call @open(%x) : (i32) -> i32
  // OUTPUT: 6
  vector.print %y : i32
  return
}
