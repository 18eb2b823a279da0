// RUN: --split-input-file --verify-diagnostics

func.func @f(%x: i32) {
  // expected-error @+1 {{expects a result wider than its operand}}
  %0 = arith.extsi %x : i32 to i16
  return
}

// -----

func.func @f(%x: f16) {
  // expected-error @+1 {{expects a result narrower than its operand}}
  %0 = arith.truncf %x : f16 to bf16
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{expects a result as wide as its operand}}
  %0 = arith.bitcast %x : i32 to f64
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{expects one side to be an index}}
  %0 = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @f(%x: tensor<?xi32>) {
  // expected-error @+1 {{can only change the element type}}
  %0 = arith.sitofp %x : tensor<?xi32> to tensor<4xf32>
  return
}

// -----

func.func @f(%x: vector<4xi32>) {
  // expected-error @+1 {{shape}}
  %0 = arith.trunci %x : vector<4xi32> to vector<2xi8>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{must be a signless integer}}
  %0 = arith.addi %x, %x : f32
  return
}

// -----

func.func @f(%c: vector<2xi1>, %x: vector<4xf32>) {
  // expected-error @+1 {{shape}}
  %0 = arith.select %c, %x, %x : vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expects a signless integer}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{all elements of a scalable vector}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{expected one of eq, ne}}
  %0 = arith.cmpi lt, %x, %x : i32
  return
}

// -----

func.func @f(%x: vector<2xf32>, %n: i32) {
  // expected-error @+1 {{expects one shape}}
  %0 = math.fpowi %x, %n : vector<2xf32>, i32
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @+1 {{expects one side to be an index}}
  %0 = index.casts %x : index to index
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{expects two numbers of type f32}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @+1 {{expects numbers of one width}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}
