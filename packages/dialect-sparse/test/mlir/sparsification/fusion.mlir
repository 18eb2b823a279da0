// RUN: --sparsification
#DCSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
// The dense product would have 10^12 elements.
// CHECK-LABEL: func @sampled
// CHECK-NOT: linalg.
// CHECK-NOT: <1000000x1000000xf32>
// CHECK: return
!Sparse = tensor<1000000x1000000xf32, #DCSR>
!Dense = tensor<1000000x1000000xf32>
func.func @sampled(%s: !Sparse, %a: tensor<1000000x2xf32>, %b: tensor<2x1000000xf32>) -> !Sparse {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !Dense
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !Dense) -> !Dense
  %product = linalg.matmul ins(%a, %b : tensor<1000000x2xf32>, tensor<2x1000000xf32>) outs(%zeros : !Dense) -> !Dense
  %none = tensor.empty() : !Sparse
  %r = linalg.mul ins(%product, %s : !Dense, !Sparse) outs(%none : !Sparse) -> !Sparse
  return %r : !Sparse
}

// CHECK-LABEL: func @scaled_rows
// CHECK-NOT: linalg.
// CHECK: return
func.func @scaled_rows(%s: !Sparse, %factors: tensor<1000000xf32>) -> !Sparse {
  %empty = tensor.empty() : !Dense
  %spread = linalg.broadcast ins(%factors : tensor<1000000xf32>) outs(%empty : !Dense) dimensions = [1]
  %none = tensor.empty() : !Sparse
  %r = linalg.mul ins(%s, %spread : !Sparse, !Dense) outs(%none : !Sparse) -> !Sparse
  return %r : !Sparse
}

func.func @main() {
  %listed = arith.constant sparse<[[999999, 5], [3, 999998]], [2.0, -1.0]> : !Dense
  %s = sparse_tensor.convert %listed : !Dense to !Sparse
  %three = arith.constant 3.0 : f32
  %a = tensor.splat %three : tensor<1000000x2xf32>
  %b = tensor.splat %three : tensor<2x1000000xf32>
  %factors = tensor.splat %three : tensor<1000000xf32>
  %r = call @sampled(%s, %a, %b) : (!Sparse, tensor<1000000x2xf32>, tensor<2x1000000xf32>) -> !Sparse
  %scaled = call @scaled_rows(%r, %factors) : (!Sparse, tensor<1000000xf32>) -> !Sparse
  sparse_tensor.print %scaled : !Sparse
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 2
// OUTPUT: dim = ( 1000000, 1000000 )
// OUTPUT: lvl = ( 1000000, 1000000 )
// OUTPUT: pos[0] : ( 0, 2 )
// OUTPUT: crd[0] : ( 3, 999999 )
// OUTPUT: pos[1] : ( 0, 1, 2 )
// OUTPUT: crd[1] : ( 999998, 5 )
// OUTPUT: values : ( -54, 108 )
// OUTPUT: ----
