// RUN: --int-range-optimizations

// CHECK-LABEL: @main
// CHECK:     vector.print %true
// CHECK:     arith.cmpi slt
func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %three = arith.constant 3 : index
  scf.for %i = %zero to %two step %one {
    %next = arith.addi %i, %one : index
    %always = arith.cmpi slt, %next, %three : index
    vector.print %always : i1
    %sometimes = arith.cmpi slt, %next, %two : index
    vector.print %sometimes : i1
  }
  // OUTPUT: 1
  // OUTPUT: 1
  // OUTPUT: 1
  // OUTPUT: 0
  return
}
