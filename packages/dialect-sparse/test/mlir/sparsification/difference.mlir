#Loose = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : loose_compressed) }>

// An entry that is subtracted from an absent one is negated, so a stored zero changes its sign.
func.func @main() {
  %left = arith.constant sparse<[[0, 0]], [5.0]> : tensor<2x2xf32>
  %right = arith.constant sparse<[[0, 0], [1, 0], [1, 1]], [1.0, 0.0, 2.0]> : tensor<2x2xf32>
  %a = sparse_tensor.convert %left : tensor<2x2xf32> to tensor<2x2xf32, #Loose>
  %b = sparse_tensor.convert %right : tensor<2x2xf32> to tensor<2x2xf32, #Loose>
  %empty = tensor.empty() : tensor<2x2xf32, #Loose>
  %c = linalg.sub ins(%a, %b : tensor<2x2xf32, #Loose>, tensor<2x2xf32, #Loose>) outs(%empty : tensor<2x2xf32, #Loose>)
      -> tensor<2x2xf32, #Loose>
  sparse_tensor.print %c : tensor<2x2xf32, #Loose>
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 3
// OUTPUT: dim = ( 2, 2 )
// OUTPUT: lvl = ( 2, 2 )
// OUTPUT: pos[1] : ( 0, 1, 1, 3, 3 )
// OUTPUT: crd[1] : ( 0, 0, 1 )
// OUTPUT: values : ( 4, -0, -2 )
// OUTPUT: ----
