// RUN: --loop-invariant-code-motion

// Only a division that cannot trap leaves a loop that may not run.
// CHECK-LABEL: func @divisions
// CHECK: arith.divsi %arg0, %c3_i32
// CHECK: arith.remui %arg0, %c-1_i32
// CHECK: scf.for
// CHECK: arith.divsi %arg0, %c-1_i32
// CHECK: arith.remsi %arg0, %arg1
// CHECK: arith.floordivsi %arg0, %arg1
func.func @divisions(%x: i32, %y: i32, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %minus = arith.constant -1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %0 = arith.divsi %x, %minus : i32
    %1 = arith.divsi %x, %three : i32
    %2 = arith.remsi %x, %y : i32
    %3 = arith.remui %x, %minus : i32
    %4 = arith.floordivsi %x, %y : i32
  }
  return
}
