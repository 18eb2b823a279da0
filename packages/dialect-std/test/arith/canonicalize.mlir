// RUN: --canonicalize

// CHECK-LABEL: func @offsets
// CHECK: %[[C:.*]] = arith.constant -2 : i32
// CHECK: %[[R:.*]] = arith.subi %[[C]], %arg0 : i32
// CHECK: return %[[R]]
func.func @offsets(%x: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %c5 = arith.constant 5 : i32
  %c4 = arith.constant 4 : i32
  %0 = arith.addi %c3, %x overflow<nsw> : i32
  %1 = arith.subi %c5, %0 : i32
  %2 = arith.subi %1, %c4 : i32
  return %2 : i32
}

// CHECK-LABEL: func @negated_comparison
// CHECK: %[[LESS:.*]] = arith.cmpi ult, %arg0, %c3_i32
// CHECK: arith.select %[[LESS]], %arg1, %arg0
func.func @negated_comparison(%x: i32, %y: i32) -> i32 {
  %c3 = arith.constant 3 : i32
  %true = arith.constant true
  %0 = arith.cmpi ule, %c3, %x : i32
  %1 = arith.xori %0, %true : i1
  %2 = arith.select %1, %y, %x : i32
  return %2 : i32
}

// CHECK-LABEL: func @widths
// CHECK-NEXT: %[[BOTH:.*]] = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %[[WIDE:.*]] = arith.extui %[[BOTH]] : i8 to i32
// CHECK-NEXT: return %[[WIDE]]
func.func @widths(%x: i8, %y: i8) -> i32 {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extui %y : i8 to i16
  %2 = arith.andi %0, %1 : i16
  %3 = arith.extsi %2 : i16 to i64
  %4 = arith.trunci %3 : i64 to i32
  return %4 : i32
}

// CHECK-LABEL: func @unused_halves
// CHECK-NEXT: arith.muli %arg0, %arg0
// CHECK-NEXT: arith.addi
// CHECK-NEXT: return
func.func @unused_halves(%x: i32) -> i32 {
  %low, %high = arith.mului_extended %x, %x : i32
  %sum, %carry = arith.addui_extended %low, %x : i32, i1
  return %sum : i32
}

func.func @main() {
  %ten = arith.constant 10 : i32
  %two = arith.constant 2 : i32
  %0 = call @offsets(%ten) : (i32) -> i32
  vector.print %0 : i32
  // OUTPUT: -12
  %1 = call @negated_comparison(%two, %ten) : (i32, i32) -> i32
  vector.print %1 : i32
  // OUTPUT: 10
  %byte = arith.constant -3 : i8
  %2 = call @widths(%byte, %byte) : (i8, i8) -> i32
  vector.print %2 : i32
  // OUTPUT: 253
  %3 = call @unused_halves(%ten) : (i32) -> i32
  vector.print %3 : i32
  // OUTPUT: 110
  return
}
