// RUN: --sparsification
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#matrix = affine_map<(i, j) -> (i, j)>
!M = tensor<2x3xi32, #CSR>
// CHECK-NOT: linalg.generic {{.*}}#sparse
// CHECK-NOT: linalg.matmul
func.func @main() {
  %dense = arith.constant dense<[[0, 2, 0], [3, 0, 4]]> : tensor<2x3xi32>
  %a = sparse_tensor.convert %dense : tensor<2x3xi32> to !M

  // Two outputs: new values in place, and the row sums. The operand stays as it was.
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %squares, %sums = linalg.generic {indexing_maps = [#matrix, #matrix, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : !M) outs(%a, %zeros : !M, tensor<2xi32>) {
  ^bb0(%x: i32, %old: i32, %sum: i32):
    %square = arith.muli %old, %old : i32
    %next = arith.addi %sum, %x : i32
    linalg.yield %square, %next : i32, i32
  } -> (!M, tensor<2xi32>)
  %c1 = arith.constant 1 : index
  %second = tensor.extract %sums[%c1] : tensor<2xi32>
  vector.print %second : i32

  // A product is added to a tensor that has other entries.
  %shift = arith.constant dense<[[0, 1, 0], [0, 0, 1], [0, 0, 0]]> : tensor<3x3xi32>
  %s = sparse_tensor.convert %shift : tensor<3x3xi32> to tensor<3x3xi32, #CSR>
  %total = linalg.matmul ins(%a, %s : !M, tensor<3x3xi32, #CSR>) outs(%squares : !M) -> !M
  %doubled = arith.addi %total, %total : !M
  sparse_tensor.print %doubled : !M

  // A body with side effects runs at every point.
  %unused = linalg.generic {indexing_maps = [#matrix], iterator_types = ["parallel", "parallel"]} outs(%a : !M) {
  ^bb0(%x: i32):
    vector.print %x : i32
    linalg.yield %x : i32
  } -> !M
  return
}
// OUTPUT: 7
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 5
// OUTPUT: dim = ( 2, 3 )
// OUTPUT: lvl = ( 2, 3 )
// OUTPUT: pos[1] : ( 0, 2, 5 )
// OUTPUT: crd[1] : ( 1, 2, 0, 1, 2 )
// OUTPUT: values : ( 8, 4, 18, 6, 32 )
// OUTPUT: ----
// OUTPUT: 0
// OUTPUT: 2
// OUTPUT: 0
// OUTPUT: 3
// OUTPUT: 0
// OUTPUT: 4
