// RUN: --split-input-file --verify-diagnostics

// CHECK-LABEL: @forms
func.func @forms(%a: tensor<2x3xf32>, %v: tensor<2xf32>, %n: index) {
  // CHECK: %mapped = linalg.map { math.exp } ins(%arg0 : tensor<2x3xf32>) outs(%arg0 : tensor<2x3xf32>)
  %0 = linalg.map ins(%a : tensor<2x3xf32>) outs(%a : tensor<2x3xf32>) (%x: f32, %old: f32) {
    %y = math.exp %x : f32
    linalg.yield %y : f32
  }
  // The short form would take the init first.
  // CHECK: %reduced = linalg.reduce ins(
  // CHECK-NEXT: (%in: f32, %init: f32) {
  %1 = linalg.reduce ins(%a : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1] (%x: f32, %old: f32) {
    %y = arith.subf %x, %old : f32
    linalg.yield %y : f32
  }
  // CHECK: linalg.elementwise kind=#linalg.elementwise_kind<negf> ins(
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<negf>
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>]
    ins(%v : tensor<2xf32>) outs(%v : tensor<2xf32>) -> tensor<2xf32>
  // CHECK: bufferization.alloc_tensor(%arg2) size_hint=%arg2 : tensor<?xi8>
  %3 = bufferization.alloc_tensor(%n) size_hint = %n : tensor<?xi8>
  return
}

// -----

// The attributes of an argument use an alias only if something else has brought it about.
// CHECK: #map = affine_map<(d0) -> (d0 + 1)>
// CHECK: layout = affine_map<(d0) -> (d0 * 2)>}, %arg1: tensor<4xf32> {bufferization.buffer_layout = #map}
func.func @aliases(%a: tensor<4xf32> {bufferization.buffer_layout = affine_map<(i) -> (2 * i)>},
    %b: tensor<4xf32> {bufferization.buffer_layout = affine_map<(i) -> (i + 1)>})
    attributes {other = affine_map<(i) -> (i + 1)>} {
  return
}

// -----

func.func @sizes_disagree(%a: tensor<2x3xf32>, %v: tensor<2xf32>) {
  // expected-error @below {{needs dimension 0 of operand #1 to be 3, got tensor<2xf32>}}
  %0 = linalg.matvec ins(%a, %v : tensor<2x3xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @window_overruns(%x: memref<4xf32>, %w: memref<2xf32>) {
  // expected-error @below {{needs dimension 0 of operand #0 to be at least 5}}
  linalg.conv_1d ins(%x, %w : memref<4xf32>, memref<2xf32>) outs(%x : memref<4xf32>)
  return
}

// -----

func.func @no_such_function(%x: memref<4xi32>) {
  // expected-error @below {{works on floats, not on i32}}
  linalg.exp ins(%x : memref<4xi32>) outs(%x : memref<4xi32>)
  return
}

// -----

func.func @partial_tile(%x: tensor<5xf32>, %room: tensor<3x2xf32>) {
  // expected-error @below {{needs a 'padding_value'}}
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %room : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @slice_overruns(%x: tensor<5xf32>) {
  // expected-error @below {{reaches index 5 in dimension 0}}
  %0 = tensor.extract_slice %x[1] [3] [2] : tensor<5xf32> to tensor<3xf32>
  return
}

// -----

// expected-error @below {{expects 'bufferization.access' to be one of none, read, write, read-write}}
func.func private @bad_access(tensor<4xf32> {bufferization.access = "all"})
