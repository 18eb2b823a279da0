// RUN: --split-input-file --verify-diagnostics

func.func @indices(%m: memref<8x8xf32>, %i: index) {
  // expected-error @below {{expects 2 indices for memref<8x8xf32>, got 1}}
  %x = memref.load %m[%i] : memref<8x8xf32>
  return
}

// -----

func.func @stride(%m: memref<8x8xf32>) {
  // expected-error @below {{expects the result type memref<4x1xf32, strided<[8, 1]>>, or that without dimensions of size 1}}
  %v = memref.subview %m[0, 0] [4, 1] [1, 1] : memref<8x8xf32> to memref<4xf32>
  return
}

// -----

func.func @overrun(%m: memref<8xf32>) {
  // expected-error @below {{reaches index 8 in dimension 0, whose size is 8}}
  %v = memref.subview %m[2] [3] [3] : memref<8xf32> to memref<3xf32, strided<[3], offset: 2>>
  return
}

// -----

func.func @gaps(%m: memref<2x4xf32, strided<[5, 1]>>) {
  // expected-error @below {{that are not contiguous}}
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x4xf32, strided<[5, 1]>> into memref<8xf32, strided<[1]>>
  return
}

// -----

func.func @cast(%m: memref<4xf32>) {
  // expected-error @below {{cannot cast memref<4xf32> to memref<5xf32>}}
  %v = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}
