// RUN: --canonicalize

// CHECK-LABEL: @size_of_an_update
// CHECK-NEXT: return %arg0
func.func @size_of_an_update(%n: index, %x: f32) -> index {
  %c0 = arith.constant 0 : index
  %room = tensor.empty(%n) : tensor<?xf32>
  %full = linalg.fill ins(%x : f32) outs(%room : tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %full, %c0 : tensor<?xf32>
  return %size : index
}

// CHECK-LABEL: @constant_sizes
// CHECK: %[[PART:.*]] = tensor.extract_slice %arg0[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
// CHECK: %[[ROOM:.*]] = tensor.empty() : tensor<2xf32>
// CHECK: linalg.exp ins(%[[PART]] : tensor<2xf32>) outs(%[[ROOM]] : tensor<2xf32>)
// CHECK: tensor.insert_slice %{{.*}} into %arg0[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
func.func @constant_sizes(%t: tensor<8xf32>) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  %part = tensor.extract_slice %t[%c2] [%c2] [1] : tensor<8xf32> to tensor<?xf32>
  %room = tensor.empty(%c2) : tensor<?xf32>
  %powers = linalg.exp ins(%part : tensor<?xf32>) outs(%room : tensor<?xf32>) -> tensor<?xf32>
  %whole = tensor.insert_slice %powers into %t[0] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
  return %whole : tensor<8xf32>
}

// CHECK-LABEL: @round_trips
// CHECK-NEXT: return %arg0
func.func @round_trips(%t: tensor<6xf32>, %i: index) -> tensor<6xf32> {
  %matrix = tensor.expand_shape %t [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>
  %row = tensor.extract_slice %matrix[%i, 0] [1, 3] [1, 1] : tensor<2x3xf32> to tensor<3xf32>
  %same = tensor.insert_slice %row into %matrix[%i, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<2x3xf32>
  %flat = tensor.collapse_shape %same [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %room = tensor.empty() : tensor<6xf32>
  %copy = linalg.copy ins(%flat : tensor<6xf32>) outs(%room : tensor<6xf32>) -> tensor<6xf32>
  return %copy : tensor<6xf32>
}

// CHECK-LABEL: @main
// CHECK-NEXT: arith.constant 30 : i32
// OUTPUT: 30
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %flat = arith.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
  %matrix = tensor.expand_shape %flat [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %x = tensor.extract %matrix[%c1, %c0] : tensor<2x2xi32>
  vector.print %x : i32
  return
}
