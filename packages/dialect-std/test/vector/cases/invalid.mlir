// RUN: --split-input-file --verify-diagnostics

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{cannot broadcast vector<3xf32> to vector<3x2xf32>}}
  %0 = vector.broadcast %v : vector<3xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{index #0 to lie in 0..2, got 3}}
  %0 = vector.extract %v[3] : f32 from vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>, %w: vector<3x2xf32>) {
  // expected-error @+1 {{a value of type vector<2xf32>}}
  %0 = vector.insert %v, %w[0] : vector<3xf32> into vector<3x2xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{its mask to lie in 0..5, got 6}}
  %0 = vector.shuffle %v, %v [6] : vector<3xf32>, vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{equally many bits, got 96 and 64}}
  %0 = vector.bitcast %v : vector<3xf32> to vector<1xi64>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{cannot combine elements of type f32 by 'xor'}}
  %0 = vector.reduction <xor>, %v : vector<3xf32> into f32
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{it has 2 from 2 in dimension 0}}
  %0 = vector.extract_strided_slice %v {offsets = [2], sizes = [2], strides = [1]} : vector<3xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{a stride of 1}}
  %0 = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{needs a permutation map}}
  %0 = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x2xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %i: index, %v: vector<2xf32>) {
  // expected-error @+1 {{cannot broadcast}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<2xf32>, memref<8xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>, %m: vector<3xi1>) {
  // expected-error @+1 {{cannot mask 'arith.negf'}}
  %0 = vector.mask %m { arith.negf %v : vector<3xf32> } : vector<3xi1> -> vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @+1 {{unexpected 'into' after the end of 'vector.print'}}
  vector.print %v : vector<3xf32> into f32
  return
}
