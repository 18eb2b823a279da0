// RUN: --reconcile-unrealized-casts

// CHECK-LABEL: @main
// CHECK-NEXT: arith.constant
// CHECK-NEXT: vector.print %c4_i32
func.func @main() {
  %four = arith.constant 4 : i32
  %there = builtin.unrealized_conversion_cast %four : i32 to ui32
  %back = builtin.unrealized_conversion_cast %there : ui32 to i32
  // OUTPUT: 4
  vector.print %back : i32
  return
}
