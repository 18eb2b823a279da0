// RUN: --lower-execute-region

// CHECK-LABEL: func @one_block
//   CHECK-NOT:   scf.execute_region
//       CHECK:   scf.if
//   CHECK-NOT:   scf.execute_region
//       CHECK:   arith.muli
func.func @one_block(%x: i32, %squares: i1) -> i32 {
  %result = scf.if %squares -> i32 {
    %square = scf.execute_region -> i32 {
      %product = arith.muli %x, %x : i32
      scf.yield %product : i32
    }
    scf.yield %square : i32
  } else {
    scf.yield %x : i32
  }
  return %result : i32
}

// CHECK-LABEL: func @many_blocks
//   CHECK-NOT:   scf.
//       CHECK:   cf.cond_br
//   CHECK-NOT:   scf.
//       CHECK:   return
func.func @many_blocks(%n: i32, %limit: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i32 : i32 {
    %term = scf.execute_region -> i32 {
      %is_small = arith.cmpi slt, %i, %limit : i32
      cf.cond_br %is_small, ^small, ^large
    ^small:
      scf.yield %i : i32
    ^large:
      scf.yield %limit : i32
    }
    %next = arith.addi %sum, %term : i32
    scf.yield %next : i32
  }
  return %total : i32
}

func.func @main() {
  %true = arith.constant true
  %three = arith.constant 3 : i32
  %six = arith.constant 6 : i32
  %square = call @one_block(%six, %true) : (i32, i1) -> i32
  // OUTPUT: 36
  vector.print %square : i32
  %total = call @many_blocks(%six, %three) : (i32, i32) -> i32
  // OUTPUT: 12
  vector.print %total : i32
  return
}
