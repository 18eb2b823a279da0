// RUN: --sparsification=sparse-emit-strategy=sparse-iterator
#DCSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
// CHECK-LABEL: func @add
// CHECK: sparse_tensor.extract_iteration_space %arg0 lvls = 0
// CHECK: sparse_tensor.coiterate
// CHECK: case %{{.*}}, %{{.*}} {
// CHECK: sparse_tensor.coiterate
// CHECK: sparse_tensor.extract_value
// CHECK: sparse_tensor.iterate
// CHECK-NOT: scf.while
// CHECK-LABEL: func @main
func.func @add(%a: tensor<2x3xf32, #DCSR>, %b: tensor<2x3xf32, #DCSR>) -> tensor<2x3xf32, #DCSR> {
  %empty = tensor.empty() : tensor<2x3xf32, #DCSR>
  %sum = linalg.add ins(%a, %b : tensor<2x3xf32, #DCSR>, tensor<2x3xf32, #DCSR>) outs(%empty : tensor<2x3xf32, #DCSR>) -> tensor<2x3xf32, #DCSR>
  return %sum : tensor<2x3xf32, #DCSR>
}
func.func @main() {
  %x = arith.constant dense<[[0.0, 0.0, 0.0], [1.0, 0.0, 2.0]]> : tensor<2x3xf32>
  %y = arith.constant dense<[[0.0, 8.0, 0.0], [0.0, 0.0, 0.5]]> : tensor<2x3xf32>
  %a = sparse_tensor.convert %x : tensor<2x3xf32> to tensor<2x3xf32, #DCSR>
  %b = sparse_tensor.convert %y : tensor<2x3xf32> to tensor<2x3xf32, #DCSR>
  %sum = call @add(%a, %b) : (tensor<2x3xf32, #DCSR>, tensor<2x3xf32, #DCSR>) -> tensor<2x3xf32, #DCSR>
  sparse_tensor.print %sum : tensor<2x3xf32, #DCSR>
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 3
// OUTPUT: dim = ( 2, 3 )
// OUTPUT: lvl = ( 2, 3 )
// OUTPUT: pos[0] : ( 0, 2 )
// OUTPUT: crd[0] : ( 0, 1 )
// OUTPUT: pos[1] : ( 0, 1, 3 )
// OUTPUT: crd[1] : ( 1, 0, 2 )
// OUTPUT: values : ( 8, 1, 2.5 )
// OUTPUT: ----
