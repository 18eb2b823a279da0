// RUN: --expand-arith

// CHECK-LABEL: func @halves
// CHECK: arith.addf {{.*}} : f32
// CHECK-NOT: arith.{{addf .* : f16|truncf|extf}}
// CHECK: return
func.func @halves(%x: f16, %y: f16, %wide: f64) {
  %0 = arith.addf %x, %y : f16
  %1 = arith.extf %0 : f16 to f32
  vector.print %1 : f32
  // OUTPUT: 2052
  // By way of f32, this would become a tie and round down.
  %2 = arith.truncf %wide : f64 to f16
  %3 = arith.extf %2 : f16 to f32
  vector.print %3 : f32
  // OUTPUT: 2050
  return
}

// CHECK-LABEL: func @remainders
// CHECK-COUNT-2: call @arith.remf.f64
func.func @remainders(%x: f64, %y: f64) {
  %0 = arith.remf %x, %y : f64
  vector.print %0 : f64
  // OUTPUT: -1
  %1 = arith.remf %y, %x : f64
  vector.print %1 : f64
  // OUTPUT: 7
  return
}

// CHECK-LABEL: func @products
// CHECK-NOT: _extended
// CHECK: return
func.func @products(%x: i64) {
  %0:2 = arith.mului_extended %x, %x : i64
  vector.print %0#1 : i64
  // OUTPUT: -6
  %1:2 = arith.mulsi_extended %x, %x : i64
  vector.print %1#1 : i64
  // OUTPUT: 0
  return
}

func.func @main() {
  %x = arith.constant 2050.0 : f16
  %y = arith.constant 1.0 : f16
  %wide = arith.constant 2049.0000001 : f64
  call @halves(%x, %y, %wide) : (f16, f16, f64) -> ()
  // -2^1020, and 2^3 is one more than 7.
  %huge = arith.constant 0xFFB0000000000000 : f64
  %seven = arith.constant 7.0 : f64
  call @remainders(%huge, %seven) : (f64, f64) -> ()
  %minus = arith.constant -3 : i64
  call @products(%minus) : (i64) -> ()
  return
}

// CHECK: func private @arith.remf.f64
// CHECK-NOT: func private
