// RUN: --split-input-file --verify-diagnostics --lower-vector

func.func @f(%x: f32) {
  // expected-error @+1 {{vector<[4]xf32> is scalable}}
  %0 = vector.broadcast %x : f32 to vector<[4]xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{only vectors of a fixed size run}}
  %0 = vector.vscale
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{more than 16384 elements}}
  %0 = vector.broadcast %x : f32 to vector<100000x100000xf32>
  return
}

// -----

func.func @f(%x: i128) {
  // expected-error @+1 {{cannot print i128}}
  vector.print %x : i128
  return
}

// -----

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{are padded in memory}}
  %0 = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  %1 = memref.load %0[] : memref<vector<2x3xf32>>
  return
}

// -----

func.func @f(%m: memref<4xi8>, %i: index, %x: i8) {
  // expected-error @+1 {{are not those of vector<1xi32>}}
  %0 = vector.transfer_read %m[%i], %x : memref<4xi8>, vector<1xi32>
  return
}
