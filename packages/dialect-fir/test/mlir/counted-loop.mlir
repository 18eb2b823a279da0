// RUN: --lower-fir

// The DO variable leaves memory, the factor is read once, and each array is a memref of its own.
// CHECK-LABEL: func.func private @axpy
// CHECK: llvm.load %arg0
// CHECK: scf.for
// CHECK-NOT: llvm.
// CHECK: memref.load %{{.*}}[%{{.*}}] : memref<?xf64, strided<[1]>>
// CHECK: memref.store
// CHECK-NOT: fir.do_loop
func.func private @axpy(%a: !fir.ref<f64>, %x: !fir.ref<!fir.array<4xf64>>, %y: !fir.ref<!fir.array<4xf64>>) -> i32 {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i32
  %i = fir.alloca i32
  %shape = fir.shape %c4 : (index) -> !fir.shape<1>
  %last = fir.do_loop %counter = %c1 to %c4 step %c1 iter_args(%value = %one) -> (i32) {
    fir.store %value to %i : !fir.ref<i32>
    %0 = fir.load %i : !fir.ref<i32>
    %at = fir.convert %0 : (i32) -> i64
    %from = fir.array_coor %x(%shape) %at : (!fir.ref<!fir.array<4xf64>>, !fir.shape<1>, i64) -> !fir.ref<f64>
    %to = fir.array_coor %y(%shape) %at : (!fir.ref<!fir.array<4xf64>>, !fir.shape<1>, i64) -> !fir.ref<f64>
    %factor = fir.load %a : !fir.ref<f64>
    %1 = fir.load %from : !fir.ref<f64>
    %2 = arith.mulf %factor, %1 : f64
    fir.store %2 to %to : !fir.ref<f64>
    %3 = fir.load %i : !fir.ref<i32>
    %next = arith.addi %3, %one overflow<nsw> : i32
    fir.result %next : i32
  }
  fir.store %last to %i : !fir.ref<i32>
  %after = fir.load %i : !fir.ref<i32>
  return %after : i32
}

fir.global internal @factor(3.0 : f64) : f64
fir.global internal @x(dense<[1.0, 2.0, 3.0, 4.5]> : tensor<4xf64>) : !fir.array<4xf64>

// OUTPUT: 5
// OUTPUT: 13.5
func.func @main() {
  %c3 = arith.constant 3 : index
  %a = fir.address_of(@factor) : !fir.ref<f64>
  %x = fir.address_of(@x) : !fir.ref<!fir.array<4xf64>>
  %y = fir.alloca !fir.array<4xf64>
  %i = fir.call @axpy(%a, %x, %y) : (!fir.ref<f64>, !fir.ref<!fir.array<4xf64>>, !fir.ref<!fir.array<4xf64>>) -> i32
  vector.print %i : i32
  %end = fir.coordinate_of %y, %c3 : (!fir.ref<!fir.array<4xf64>>, index) -> !fir.ref<f64>
  %value = fir.load %end : !fir.ref<f64>
  vector.print %value : f64
  return
}
