// RUN: --split-input-file --allow-unregistered-dialect --verify-diagnostics --one-shot-bufferize

// CHECK-LABEL: func.func @keeps_its_signature(%arg0: tensor<?xf32>
// CHECK: %[[OLD:.*]] = bufferization.to_buffer %arg0 read_only
// CHECK: memref.copy %[[OLD]], %alloc
// CHECK: memref.store %arg2, %alloc[%arg1]
// CHECK: bufferization.to_tensor %alloc
func.func @keeps_its_signature(%t: tensor<?xf32>, %i: index, %x: f32) -> tensor<?xf32> {
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
  return %new : tensor<?xf32>
}

// -----

func.func @unknown(%t: tensor<4xf32>) {
  // expected-error @below {{works on tensors, but does not say how to bufferize it}}
  "some.op"(%t) : (tensor<4xf32>) -> ()
  return
}
