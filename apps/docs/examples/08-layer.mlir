// TITLE: A dense layer (linalg, tensor, bufferization)
// VIEW: passes
// RUN: --linalg-generalize-named-ops --linalg-fuse-elementwise-ops --one-shot-bufferize --convert-linalg-to-affine-loops
// CHECK: affine.for
// OUTPUT: ( ( 0, 7 ), ( 0, 16 ) )
// max(x w + bias, 0), on values. Buffers come later.
func.func @layer(%x: tensor<2x3xf32>, %w: tensor<3x2xf32>, %bias: tensor<2xf32>) -> tensor<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %product = linalg.matmul ins(%x, %w : tensor<2x3xf32>, tensor<3x2xf32>)
    outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  %rows = linalg.broadcast ins(%bias : tensor<2xf32>)
    outs(%empty : tensor<2x2xf32>) dimensions = [0]
  %sum = linalg.add ins(%product, %rows : tensor<2x2xf32>, tensor<2x2xf32>)
    outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %result = linalg.max ins(%sum, %zeros : tensor<2x2xf32>, tensor<2x2xf32>)
    outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %result : tensor<2x2xf32>
}

func.func @main() {
  %x = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %w = arith.constant dense<[[1.0, 1.0], [0.0, 1.0], [-1.0, 1.0]]> : tensor<3x2xf32>
  %bias = arith.constant dense<[0.5, 1.0]> : tensor<2xf32>
  %y = call @layer(%x, %w, %bias) : (tensor<2x3xf32>, tensor<3x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %buffer = bufferization.to_buffer %y read_only : tensor<2x2xf32> to memref<2x2xf32>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %all = vector.transfer_read %buffer[%c0, %c0], %zero : memref<2x2xf32>, vector<2x2xf32>
  vector.print %all : vector<2x2xf32>
  return
}
