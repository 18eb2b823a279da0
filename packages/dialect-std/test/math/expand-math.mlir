// RUN: --expand-math

// CHECK-LABEL: func @shared
// CHECK-COUNT-2: call @math.sin.f64(
// CHECK: call @math.powf.4xf32(
func.func @shared(%huge: f64, %one: f64, %v: vector<4xf32>, %w: vector<4xf32>) {
  %0 = math.sin %huge : f64
  vector.print %0 : f64
  // OUTPUT: -0.852201
  %1 = math.sin %one : f64
  vector.print %1 : f64
  // OUTPUT: 0.841471
  %2 = math.powf %v, %w : vector<4xf32>
  vector.print %2 : vector<4xf32>
  // OUTPUT: ( 8, -0.125, -inf, 1 )
  return
}

// CHECK-LABEL: func @in_a_loop
// CHECK-NOT: {{call|math.exp}}
// CHECK: return
func.func @in_a_loop(%start: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %tower = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %start) -> f32 {
    %0 = math.exp %x : f32
    scf.yield %0 : f32
  }
  vector.print %tower : f32
  // OUTPUT: 15.1543
  return
}

// CHECK-LABEL: func @powers
// CHECK-NOT: scf.while
// CHECK: vector.print
// CHECK: scf.while
func.func @powers(%x: f64, %base: vector<4xi32>, %exponent: vector<4xi32>) {
  %n = arith.constant -3 : i32
  %0 = math.fpowi %x, %n : f64, i32
  vector.print %0 : f64
  // OUTPUT: 0.125
  %1 = math.ipowi %base, %exponent : vector<4xi32>
  vector.print %1 : vector<4xi32>
  // OUTPUT: ( 243, -1, 0, 1 )
  return
}

// CHECK-LABEL: func @rounding
// CHECK-NOT: math.{{round|clampf|sincos}}
// CHECK: return
func.func @rounding(%x: vector<4xf32>) {
  %0 = math.round %x : vector<4xf32>
  vector.print %0 : vector<4xf32>
  // OUTPUT: ( 0, 3, -3, -0 )
  %low = arith.constant dense<-1.0> : vector<4xf32>
  %high = arith.constant dense<0.0> : vector<4xf32>
  %1 = math.clampf %0 to [%low, %high] : vector<4xf32>
  %sin, %cos = math.sincos %1 : vector<4xf32>
  vector.print %sin : vector<4xf32>
  // OUTPUT: ( 0, 0, -0.841471, -0 )
  vector.print %cos : vector<4xf32>
  // OUTPUT: ( 1, 1, 0.540302, 1 )
  return
}

func.func @main() {
  %huge = arith.constant 1.0e22 : f64
  %one = arith.constant 1.0 : f64
  %v = arith.constant dense<[2.0, -2.0, -0.0, 0x7FC00000]> : vector<4xf32>
  %w = arith.constant dense<[3.0, -3.0, -1.0, 0.0]> : vector<4xf32>
  call @shared(%huge, %one, %v, %w) : (f64, f64, vector<4xf32>, vector<4xf32>) -> ()
  %zero = arith.constant 0.0 : f32
  call @in_a_loop(%zero) : (f32) -> ()
  %two = arith.constant 2.0 : f64
  %base = arith.constant dense<[3, -1, 2, 0]> : vector<4xi32>
  %exponent = arith.constant dense<[5, -7, -1, 0]> : vector<4xi32>
  call @powers(%two, %base, %exponent) : (f64, vector<4xi32>, vector<4xi32>) -> ()
  %x = arith.constant dense<[0.49999997, 2.5, -2.5, -0.25]> : vector<4xf32>
  call @rounding(%x) : (vector<4xf32>) -> ()
  return
}

// CHECK: func private @math.sin.f64(
// CHECK-NOT: func private @math.sin.f64
