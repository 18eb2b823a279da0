// RUN: --lower-complex

func.func @show(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  %parts = vector.from_elements %re, %im : vector<2xf64>
  vector.print %parts : vector<2xf64>
  return
}

// CHECK-LABEL: func @main
// CHECK-NOT: complex.mul
// CHECK: call @complex.div.f64
// CHECK-NOT: = complex.{{sqrt|exp|log|tanh|pow|bitcast}}
func.func @main() {
  %z = complex.constant [3.0, 4.0] : complex<f64>
  %w = complex.constant [1.0, -2.0] : complex<f64>
  %zero = complex.constant [0.0, 0.0] : complex<f64>
  %huge = complex.constant [1.0e308, 1.0e307] : complex<f64>
  %0 = complex.mul %z, %w : complex<f64>
  call @show(%0) : (complex<f64>) -> ()
  // OUTPUT: ( 11, -2 )
  %1 = complex.div %z, %w : complex<f64>
  call @show(%1) : (complex<f64>) -> ()
  // OUTPUT: ( -1, 2 )
  %2 = complex.div %w, %zero : complex<f64>
  call @show(%2) : (complex<f64>) -> ()
  // OUTPUT: ( inf, -inf )
  %3 = complex.div %huge, %huge : complex<f64>
  %size = complex.abs %3 : complex<f64>
  vector.print %size : f64
  // OUTPUT: 1
  %4 = complex.sqrt %z : complex<f64>
  call @show(%4) : (complex<f64>) -> ()
  // OUTPUT: ( 2, 1 )
  %5 = complex.log %w : complex<f64>
  call @show(%5) : (complex<f64>) -> ()
  // OUTPUT: ( 0.804719, -1.10715 )
  %6 = complex.exp %5 : complex<f64>
  call @show(%6) : (complex<f64>) -> ()
  // OUTPUT: ( 1, -2 )
  %7 = complex.tanh %w : complex<f64>
  call @show(%7) : (complex<f64>) -> ()
  // OUTPUT: ( 1.16674, 0.243458 )
  %three = arith.constant 3 : i32
  %8 = complex.powi %z, %three : complex<f64>, i32
  call @show(%8) : (complex<f64>) -> ()
  // OUTPUT: ( -117, 44 )
  %9 = complex.pow %zero, %zero : complex<f64>
  call @show(%9) : (complex<f64>) -> ()
  // OUTPUT: ( 1, 0 )
  %bits = arith.constant 0x400000003F800000 : i64
  %pair = complex.bitcast %bits : i64 to complex<f32>
  %im = complex.im %pair : complex<f32>
  vector.print %im : f32
  // OUTPUT: 2
  return
}
