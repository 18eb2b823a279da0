// RUN: --lower-fir
// RUN: --lower-fir=plain --check-prefix=PLAIN

fir.global internal @x(dense<[4, -1, 9, 2, 7]> : tensor<5xi32>) : !fir.array<5xi32>
func.func private @_FortranAMaxvalInteger4(!fir.box<none>, !fir.ref<i8>, i32, i32, !fir.box<none>) -> i32

// The greatest of x(3:1:-2), where x has the bounds -1:3.
// CHECK-LABEL: func.func @main
// CHECK: scf.for
// CHECK: arith.maxsi
// CHECK-NOT: _FortranA
// PLAIN-LABEL: func.func @main
// PLAIN: call @_FortranAMaxvalInteger4
// OUTPUT: 9
func.func @main() {
  %lower = arith.constant -1 : index
  %extent = arith.constant 5 : index
  %first = arith.constant 3 : index
  %last = arith.constant 1 : index
  %step = arith.constant -2 : index
  %zero = arith.constant 0 : i32
  %x = fir.address_of(@x) : !fir.ref<!fir.array<5xi32>>
  %shape = fir.shape_shift %lower, %extent : (index, index) -> !fir.shapeshift<1>
  %slice = fir.slice %first, %last, %step : (index, index, index) -> !fir.slice<1>
  %section = fir.embox %x(%shape) [%slice] : (!fir.ref<!fir.array<5xi32>>, !fir.shapeshift<1>, !fir.slice<1>) -> !fir.box<!fir.array<?xi32>>
  %array = fir.convert %section : (!fir.box<!fir.array<?xi32>>) -> !fir.box<none>
  %mask = fir.absent !fir.box<none>
  %file = fir.zero_bits !fir.ref<i8>
  %greatest = fir.call @_FortranAMaxvalInteger4(%array, %file, %zero, %zero, %mask) : (!fir.box<none>, !fir.ref<i8>, i32, i32, !fir.box<none>) -> i32
  vector.print %greatest : i32
  return
}
