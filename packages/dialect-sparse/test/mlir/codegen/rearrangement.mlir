// RUN: --sparse-tensor-codegen
// CHECK-NOT: sparse_tensor
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#CSC = #sparse_tensor.encoding<{ map = (i, j) -> (j : dense, i : compressed) }>
#Vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#Blocks = #sparse_tensor.encoding<{ map = (i, j) -> (j floordiv 2 : dense, i floordiv 2 : compressed, j mod 2 : dense, i mod 2 : dense) }>
#Narrow = #sparse_tensor.encoding<{ map = (i, j) -> (j : compressed, i : compressed), posWidth = 8, crdWidth = 16 }>
func.func @main() {
  %dense = arith.constant dense<[[0.0, 1.5, 0.0, 0.0], [2.5, 0.0, 0.0, -3.5]]> : tensor<2x4xf64>
  %rows = sparse_tensor.convert %dense : tensor<2x4xf64> to tensor<2x4xf64, #CSR>
  %columns = sparse_tensor.convert %rows : tensor<2x4xf64, #CSR> to tensor<2x4xf64, #CSC>
  %blocks = sparse_tensor.convert %columns : tensor<2x4xf64, #CSC> to tensor<2x4xf64, #Blocks>
  sparse_tensor.print %blocks : tensor<2x4xf64, #Blocks>
  %narrow = sparse_tensor.convert %rows : tensor<2x4xf64, #CSR> to tensor<2x4xf32, #Narrow>
  sparse_tensor.print %narrow : tensor<2x4xf32, #Narrow>
  %flat = tensor.collapse_shape %columns [[0, 1]] : tensor<2x4xf64, #CSC> into tensor<8xf64, #Vector>
  sparse_tensor.print %flat : tensor<8xf64, #Vector>
  %shape = arith.constant dense<[4, 2]> : tensor<2xi32>
  %tall = tensor.reshape %rows(%shape) : (tensor<2x4xf64, #CSR>, tensor<2xi32>) -> tensor<4x2xf64, #CSR>
  sparse_tensor.print %tall : tensor<4x2xf64, #CSR>
  %joined = sparse_tensor.concatenate %rows, %dense, %columns {dimension = 1 : index}
    : tensor<2x4xf64, #CSR>, tensor<2x4xf64>, tensor<2x4xf64, #CSC> to tensor<2x12xf64, #CSR>
  sparse_tensor.print %joined : tensor<2x12xf64, #CSR>
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 8
// OUTPUT: dim = ( 2, 4 )
// OUTPUT: lvl = ( 2, 1, 2, 2 )
// OUTPUT: pos[1] : ( 0, 1, 2 )
// OUTPUT: crd[1] : ( 0, 0 )
// OUTPUT: values : ( 0, 2.5, 1.5, 0, 0, 0, 0, -3.5 )
// OUTPUT: ----
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 3
// OUTPUT: dim = ( 2, 4 )
// OUTPUT: lvl = ( 4, 2 )
// OUTPUT: pos[0] : ( 0, 3 )
// OUTPUT: crd[0] : ( 0, 1, 3 )
// OUTPUT: pos[1] : ( 0, 1, 2, 3 )
// OUTPUT: crd[1] : ( 1, 0, 1 )
// OUTPUT: values : ( 2.5, 1.5, -3.5 )
// OUTPUT: ----
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 3
// OUTPUT: dim = ( 8 )
// OUTPUT: lvl = ( 8 )
// OUTPUT: pos[0] : ( 0, 3 )
// OUTPUT: crd[0] : ( 1, 4, 7 )
// OUTPUT: values : ( 1.5, 2.5, -3.5 )
// OUTPUT: ----
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 3
// OUTPUT: dim = ( 4, 2 )
// OUTPUT: lvl = ( 4, 2 )
// OUTPUT: pos[1] : ( 0, 1, 1, 2, 3 )
// OUTPUT: crd[1] : ( 1, 0, 1 )
// OUTPUT: values : ( 1.5, 2.5, -3.5 )
// OUTPUT: ----
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 9
// OUTPUT: dim = ( 2, 12 )
// OUTPUT: lvl = ( 2, 12 )
// OUTPUT: pos[1] : ( 0, 3, 9 )
// OUTPUT: crd[1] : ( 1, 5, 9, 0, 3, 4, 7, 8, 11 )
// OUTPUT: values : ( 1.5, 1.5, 1.5, 2.5, -3.5, 2.5, -3.5, 2.5, -3.5 )
// OUTPUT: ----
