// RUN: --split-input-file

// CHECK: #[[SWAP:.+]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-LABEL: @transfers
func.func @transfers(%m: memref<?x?xf32>, %t: tensor<?x?xf32>, %i: index, %pad: f32, %mask: vector<3x2xi1>) {
  // CHECK-NEXT: vector.transfer_read %arg0[%arg2, %arg2], %arg3 : memref<?x?xf32>, vector<4xf32>
  %0 = vector.transfer_read %m[%i, %i], %pad {in_bounds = [false], permutation_map = affine_map<(i, j) -> (j)>}
    : memref<?x?xf32>, vector<4xf32>
  // CHECK-NEXT: vector.transfer_read %arg1[%arg2, %arg2], %arg3, %arg4 {permutation_map = #[[SWAP]]}
  %1 = vector.transfer_read %t[%i, %i], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>}
    : tensor<?x?xf32>, vector<2x3xf32>
  // CHECK-NEXT: %2 = vector.transfer_write %0, %arg1[%arg2, %arg2] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  %2 = vector.transfer_write %0, %t[%i, %i] {in_bounds = [true]} : vector<4xf32>, tensor<?x?xf32>
  return
}

// -----

// CHECK-LABEL: @masked
func.func @masked(%v: vector<[4]xf32>, %mask: vector<[4]xi1>) -> f32 {
  // CHECK-NEXT: %0 = vector.mask %arg1 { vector.reduction <add>, %arg0 : vector<[4]xf32> into f32 } : vector<[4]xi1> -> f32
  %sum = vector.mask %mask {
    %inner = vector.reduction <add>, %v : vector<[4]xf32> into f32
    vector.yield %inner : f32
  } : vector<[4]xi1> -> f32
  // CHECK-NEXT: %vscale = vector.vscale
  %scale = vector.vscale
  return %sum : f32
}

// -----

#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}

// CHECK-LABEL: @contract
func.func @contract(%v: vector<4xi8>, %acc: i32) -> i32 {
  // CHECK-NEXT: iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg1 : vector<4xi8>, vector<4xi8> into i32
  %0 = vector.contract #dot %v, %v, %acc : vector<4xi8>, vector<4xi8> into i32
  return %0 : i32
}
