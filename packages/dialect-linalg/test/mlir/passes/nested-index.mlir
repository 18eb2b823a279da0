// RUN: --cse

// CHECK: linalg.index 0
// CHECK: linalg.generic
// CHECK: linalg.index 0
// OUTPUT: 21
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c10 = arith.constant 10 : index
  %room = tensor.empty() : tensor<3xindex>
  %outer = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%room : tensor<3xindex>) {
  ^bb0(%unused: index):
    %i = linalg.index 0 : index
    %inner = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%room : tensor<3xindex>) {
    ^bb0(%ignored: index):
      %j = linalg.index 0 : index
      %tens = arith.muli %j, %c10 : index
      %sum = arith.addi %tens, %i : index
      linalg.yield %sum : index
    } -> tensor<3xindex>
    %picked = tensor.extract %inner[%c2] : tensor<3xindex>
    linalg.yield %picked : index
  } -> tensor<3xindex>
  %element = tensor.extract %outer[%c1] : tensor<3xindex>
  vector.print %element : index
  return
}
