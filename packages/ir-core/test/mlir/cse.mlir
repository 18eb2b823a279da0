// RUN: --cse

// CHECK-LABEL: @main
// CHECK:      %[[FIRST:.*]] = memref.load
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[FIRST]], %c5_i32
// CHECK-NEXT: %[[SQUARE:.*]] = arith.muli %[[SUM]], %[[SUM]]
// CHECK-NEXT: memref.store %[[SQUARE]]
// CHECK-NEXT: memref.load
func.func @main() {
  %five = arith.constant 5 : i32
  %cell = memref.alloca() : memref<i32>
  memref.store %five, %cell[] : memref<i32>
  %a = memref.load %cell[] : memref<i32>
  %b = memref.load %cell[] : memref<i32>
  %x = arith.addi %a, %five : i32
  %y = arith.addi %five, %b : i32
  %square = arith.muli %x, %y : i32
  memref.store %square, %cell[] : memref<i32>
  %c = memref.load %cell[] : memref<i32>
  // OUTPUT: 100
  vector.print %c : i32
  return
}
