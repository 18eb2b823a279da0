// RUN: --canonicalize

// A counter that nothing reads goes, though it feeds itself.
// CHECK-LABEL: @count
// CHECK:     ^bb1(%{{[0-9]+}}: i32):
// CHECK-NOT: arith.muli
func.func @count(%limit: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one, %limit : i32, i32)
^loop(%i: i32, %unread: i32):
  %next = arith.addi %i, %i : i32
  %waste = arith.muli %unread, %i : i32
  %more = arith.cmpi slt, %next, %limit : i32
  cf.cond_br %more, ^loop(%next, %waste : i32, i32), ^done
^done:
  return %next : i32
}

// CHECK-LABEL: @main
// CHECK-NEXT: %c100_i32 = arith.constant 100
// CHECK-NEXT: call @count(%c100_i32)
func.func @main() {
  %ten = arith.constant 10 : i32
  %limit = arith.muli %ten, %ten : i32
  %count = func.constant @count : (i32) -> i32
  %result = call_indirect %count(%limit) : (i32) -> i32
  // OUTPUT: 128
  vector.print %result : i32
  return
}
