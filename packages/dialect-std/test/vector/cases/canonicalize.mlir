// RUN: --canonicalize

// CHECK-LABEL: @constants
// CHECK-DAG: dense<{{\[\[}}1, 4], [2, 5], [3, 6]]> : vector<3x2xi16>
// CHECK-DAG: dense<[262145, 327682, 393219]> : vector<3xi32>
// CHECK-NOT: vector.
func.func @constants() -> (vector<3x2xi16>, vector<3xi32>) {
  %0 = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi16>
  %1 = vector.transpose %0, [1, 0] : vector<2x3xi16> to vector<3x2xi16>
  %2 = vector.shape_cast %1 : vector<3x2xi16> to vector<6xi16>
  %3 = vector.bitcast %2 : vector<6xi16> to vector<3xi32>
  return %1, %3 : vector<3x2xi16>, vector<3xi32>
}

// CHECK-LABEL: @round_trip
// CHECK-NEXT: return %arg0, %arg1
func.func @round_trip(%x: vector<4xf32>, %y: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = vector.interleave %x, %y : vector<4xf32> -> vector<8xf32>
  %1:2 = vector.deinterleave %0 : vector<8xf32> -> vector<4xf32>
  return %1#0, %1#1 : vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL: @element_of_transpose
// CHECK-NEXT: vector.extract %arg0[1, 2] : f32 from vector<2x3xf32>
// CHECK-NEXT: return
func.func @element_of_transpose(%x: vector<2x3xf32>) -> f32 {
  %0 = vector.transpose %x, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.extract %0[2] : vector<2xf32> from vector<3x2xf32>
  %2 = vector.extract %1[1] : f32 from vector<2xf32>
  return %2 : f32
}

// CHECK-LABEL: @transposes
// CHECK-NEXT: vector.transpose %arg0, [0, 2, 1]
// CHECK-NEXT: return
func.func @transposes(%x: vector<2x3x4xf32>) -> vector<2x4x3xf32> {
  %0 = vector.transpose %x, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %1 = vector.transpose %0, [2, 1, 0] : vector<3x4x2xf32> to vector<2x4x3xf32>
  return %1 : vector<2x4x3xf32>
}

// CHECK-LABEL: @inserts
// CHECK-NEXT: vector.from_elements %arg2, %arg1 : vector<2xf32>
// CHECK-NEXT: vector.broadcast %arg1 : f32 to vector<1x2xf32>
// CHECK-NEXT: return
func.func @inserts(%v: vector<2xf32>, %x: f32, %y: f32) -> (vector<2xf32>, vector<1x2xf32>) {
  %0 = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %1 = vector.insert %y, %0[0] : f32 into vector<2xf32>
  %2 = vector.from_elements %x, %x : vector<2xf32>
  %3 = vector.shape_cast %2 : vector<2xf32> to vector<1x2xf32>
  return %1, %3 : vector<2xf32>, vector<1x2xf32>
}

// CHECK-LABEL: @known_masks
// CHECK: %[[V:.+]] = vector.load
// CHECK-NEXT: %[[SUM:.+]] = vector.reduction <add>, %[[V]]
// CHECK-NEXT: %[[HALF:.+]] = vector.constant_mask [2]
// CHECK-NEXT: return %[[SUM]], %[[HALF]]
func.func @known_masks(%m: memref<?xf32>, %i: index, %v: vector<4xf32>) -> (f32, vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %all = vector.create_mask %c9 : vector<4xi1>
  %none = vector.create_mask %c0 : vector<4xi1>
  %0 = vector.maskedload %m[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  %1 = vector.mask %all { vector.reduction <add>, %0 : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %half = vector.create_mask %c2 : vector<4xi1>
  return %1, %half : f32, vector<4xi1>
}

// CHECK-LABEL: @tensors
// CHECK: %[[T:.+]] = vector.transfer_write %arg2, %arg0[%c4] {in_bounds = [true]}
// CHECK-NEXT: return %[[T]], %arg2
func.func @tensors(%t: tensor<8xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %x: f32) -> (tensor<8xf32>, vector<4xf32>) {
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_read %t[%c4], %x : tensor<8xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %t[%c4] : vector<4xf32>, tensor<8xf32>
  %2 = vector.transfer_write %v, %1[%c4] : vector<4xf32>, tensor<8xf32>
  %3 = vector.transfer_write %w, %2[%c4] : vector<4xf32>, tensor<8xf32>
  %4 = vector.transfer_read %3[%c4], %x : tensor<8xf32>, vector<4xf32>
  return %3, %4 : tensor<8xf32>, vector<4xf32>
}

// The last lane reads padding, not what was written.
// CHECK-LABEL: @overrun
// CHECK: vector.transfer_read %{{.+}}[%c5], %arg2 : tensor
func.func @overrun(%t: tensor<8xf32>, %v: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %c5 = arith.constant 5 : index
  %0 = vector.transfer_write %v, %t[%c5] : vector<4xf32>, tensor<8xf32>
  %1 = vector.transfer_read %0[%c5], %x : tensor<8xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}
