// RUN: --split-input-file --verify-diagnostics
func.func @rank(%m: memref<8x8xf32>) {
  // expected-error@+1 {{expects 2 indices for memref<8x8xf32>, got 1}}
  %x = affine.load %m[0] : memref<8x8xf32>
  return
}

// -----
func.func @square(%m: memref<64xf32>) {
  affine.for %i = 0 to 8 {
    // expected-note@+1 {{defined here}}
    %k = arith.muli %i, %i : index
    // expected-error@+1 {{cannot use an operand as a dimension}}
    %x = affine.load %m[%k] : memref<64xf32>
  }
  return
}

// -----
func.func @varying_symbol() {
  // expected-note@+1 {{defined here}}
  affine.for %i = 0 to 8 {
    // expected-error@+1 {{cannot use an operand as a symbol}}
    affine.for %j = 0 to %i {
    }
  }
  return
}

// -----
func.func @step() {
  // expected-error@+1 {{must be a positive index}}
  affine.for %i = 0 to 8 step 0 {
  }
  return
}

// -----
func.func @reduction(%x: i32) {
  // expected-error@+1 {{cannot reduce i32 with "addf"}}
  %r = affine.parallel (%i) = (0) to (8) reduce ("addf") -> i32 {
    affine.yield %x : i32
  }
  return
}

// -----
func.func @numbered_variable() {
  // expected-error@+1 {{cannot have a result number}}
  affine.for %i#0 = 0 to 8 {
  }
  return
}
