// RUN: --decompose-tensor-ops --eliminate-empty-tensors --one-shot-bufferize=bufferize-function-boundaries

// CHECK-LABEL: @joined
// CHECK: memref.alloc() : memref<4xi32>
// CHECK-NOT: memref.alloc
// CHECK-NOT: memref.copy
// CHECK: return
func.func @joined(%a: tensor<2xi32>) -> tensor<4xi32> {
  %room = tensor.empty() : tensor<2xi32>
  %sum = linalg.add ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%room : tensor<2xi32>) -> tensor<2xi32>
  %square = linalg.mul ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%room : tensor<2xi32>) -> tensor<2xi32>
  %both = tensor.concat dim(0) %sum, %square : (tensor<2xi32>, tensor<2xi32>) -> tensor<4xi32>
  return %both : tensor<4xi32>
}

// CHECK-LABEL: @into_buffer
// CHECK-NEXT: linalg.add ins(%arg0, %arg0 : {{.*}}) outs(%arg1 : memref<2xi32>)
// CHECK-NEXT: return
func.func @into_buffer(%a: tensor<2xi32>, %out: memref<2xi32>) {
  %room = tensor.empty() : tensor<2xi32>
  %sum = linalg.add ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%room : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %sum in restrict writable %out : (tensor<2xi32>, memref<2xi32>) -> ()
  return
}

// The destination is read while the part is computed, so the part needs a buffer after all.
// CHECK-LABEL: @shifted
// CHECK: memref.alloc() : memref<3xi32>
// CHECK: memref.copy
func.func @shifted(%t: tensor<4xi32>) -> tensor<4xi32> {
  %room = tensor.empty() : tensor<3xi32>
  %head = tensor.extract_slice %t[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %sum = linalg.add ins(%head, %head : tensor<3xi32>, tensor<3xi32>) outs(%room : tensor<3xi32>) -> tensor<3xi32>
  %whole = tensor.insert_slice %sum into %t[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %whole : tensor<4xi32>
}

// CHECK-LABEL: @main
// OUTPUT: ( 6, 12, 20, 18 )
// OUTPUT: ( 6, 10 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %a = arith.constant dense<[3, 5]> : tensor<2xi32>
  %both = call @joined(%a) : (tensor<2xi32>) -> tensor<4xi32>
  %moved = call @shifted(%both) : (tensor<4xi32>) -> tensor<4xi32>
  %v = vector.transfer_read %moved[%c0], %zero : tensor<4xi32>, vector<4xi32>
  vector.print %v : vector<4xi32>
  %out = memref.alloca() : memref<2xi32>
  call @into_buffer(%a, %out) : (tensor<2xi32>, memref<2xi32>) -> ()
  %w = vector.load %out[%c0] : memref<2xi32>, vector<2xi32>
  vector.print %w : vector<2xi32>
  return
}
