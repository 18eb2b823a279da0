// TITLE: Folding and inlining (func, arith, ub)
// VIEW: passes
// RUN: --inline --sccp --cse --symbol-dce
// CHECK-NOT: @clamp
// OUTPUT: 200
func.func private @clamp(%x: i32, %most: i32) -> i32 {
  %over = arith.cmpi sgt, %x, %most : i32
  %y = arith.select %over, %most, %x : i32
  return %y : i32
}

func.func @twice_clamped(%x: i32) -> i32 {
  %most = arith.constant 100 : i32
  %a = call @clamp(%x, %most) : (i32, i32) -> i32
  %b = call @clamp(%x, %most) : (i32, i32) -> i32
  %sum = arith.addi %a, %b : i32
  // Poison does no harm where it is not chosen.
  %true = arith.constant true
  %poison = ub.poison : i32
  %result = arith.select %true, %sum, %poison : i32
  return %result : i32
}

func.func @main() {
  %x = arith.constant 250 : i32
  %y = call @twice_clamped(%x) : (i32) -> i32
  vector.print %y : i32
  return
}
