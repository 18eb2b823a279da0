// RUN: --sparsification
// RUN: --sparsification=sparse-emit-strategy=sparse-iterator
// CHECK-NOT: linalg.generic
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#Vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#each = affine_map<(i) -> (i)>
#three = {indexing_maps = [#each, #each, #each], iterator_types = ["parallel"]}
func.func @main() {
  %x = arith.constant dense<[0, 2, 0, 4, 5, 0]> : tensor<6xi32>
  %y = arith.constant dense<[1, 0, 0, 3, 9, 7]> : tensor<6xi32>
  %a = sparse_tensor.convert %x : tensor<6xi32> to tensor<6xi32, #Vector>
  %b = sparse_tensor.convert %y : tensor<6xi32> to tensor<6xi32, #Vector>
  %empty = tensor.empty() : tensor<6xi32, #Vector>

  // The entries that only one side has, those of the right with their index added.
  %either = linalg.generic #three ins(%a, %b : tensor<6xi32, #Vector>, tensor<6xi32, #Vector>) outs(%empty : tensor<6xi32, #Vector>) {
  ^bb0(%p: i32, %q: i32, %old: i32):
    %i = linalg.index 0 : index
    %r = sparse_tensor.binary %p, %q : i32, i32 to i32 overlap = {} left = identity right = {
    ^bb0(%v: i32):
      %place = arith.index_cast %i : index to i32
      %sum = arith.addi %v, %place : i32
      sparse_tensor.yield %sum : i32
    }
    linalg.yield %r : i32
  } -> tensor<6xi32, #Vector>
  sparse_tensor.print %either : tensor<6xi32, #Vector>

  // Shortest paths of two edges: a product over (min, +).
  %edges = arith.constant dense<[[0, 4, 1], [0, 0, 0], [2, 1, 0]]> : tensor<3x3xi32>
  %g = sparse_tensor.convert %edges : tensor<3x3xi32> to tensor<3x3xi32, #CSR>
  %far = arith.constant 1000 : i32
  %none = tensor.empty() : tensor<3x3xi32, #CSR>
  %paths = linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%g, %g : tensor<3x3xi32, #CSR>, tensor<3x3xi32, #CSR>) outs(%none : tensor<3x3xi32, #CSR>) {
  ^bb0(%p: i32, %q: i32, %best: i32):
    %length = sparse_tensor.binary %p, %q : i32, i32 to i32 overlap = {
    ^bb0(%u: i32, %v: i32):
      %sum = arith.addi %u, %v : i32
      sparse_tensor.yield %sum : i32
    } left = {} right = {}
    %shorter = sparse_tensor.reduce %length, %best, %far : i32 {
    ^bb0(%u: i32, %v: i32):
      %less = arith.minsi %u, %v : i32
      sparse_tensor.yield %less : i32
    }
    linalg.yield %shorter : i32
  } -> tensor<3x3xi32, #CSR>
  sparse_tensor.print %paths : tensor<3x3xi32, #CSR>
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 3
// OUTPUT: dim = ( 6 )
// OUTPUT: lvl = ( 6 )
// OUTPUT: pos[0] : ( 0, 3 )
// OUTPUT: crd[0] : ( 0, 1, 5 )
// OUTPUT: values : ( 1, 2, 12 )
// OUTPUT: ----
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 4
// OUTPUT: dim = ( 3, 3 )
// OUTPUT: lvl = ( 3, 3 )
// OUTPUT: pos[1] : ( 0, 2, 2, 4 )
// OUTPUT: crd[1] : ( 0, 1, 1, 2 )
// OUTPUT: values : ( 3, 2, 6, 3 )
// OUTPUT: ----
