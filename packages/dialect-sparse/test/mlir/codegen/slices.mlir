// RUN: --sparsification --sparse-tensor-codegen
// CHECK-NOT: sparse_tensor
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#Slice = #sparse_tensor.encoding<{
  map = (i : #sparse_tensor<slice(?, ?, ?)>, j : #sparse_tensor<slice(?, ?, ?)>) -> (i : dense, j : compressed)
}>
func.func @window(%a: tensor<4x5xi32, #CSR>, %offset: index, %size: index, %stride: index) {
  %s = tensor.extract_slice %a[%offset, %offset][%size, %size][%offset, %stride] : tensor<4x5xi32, #CSR> to tensor<?x?xi32, #Slice>
  %step = sparse_tensor.slice.stride %s at 1 : tensor<?x?xi32, #Slice>
  vector.print %step : index
  sparse_tensor.foreach in %s : tensor<?x?xi32, #Slice> do {
  ^bb0(%i: index, %j: index, %v: i32):
    %at = vector.from_elements %i, %j : vector<2xindex>
    vector.print %at : vector<2xindex>
    vector.print %v : i32
  }
  return
}
func.func @main() {
  %dense = arith.constant dense<[[1, 2, 0, 0, 3], [0, 4, 5, 6, 0], [7, 0, 0, 8, 9], [0, 10, 0, 0, 0]]> : tensor<4x5xi32>
  %a = sparse_tensor.convert %dense : tensor<4x5xi32> to tensor<4x5xi32, #CSR>
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  call @window(%a, %c1, %c2, %c2) : (tensor<4x5xi32, #CSR>, index, index, index) -> ()
  return
}
// OUTPUT: 2
// OUTPUT: ( 0, 0 )
// OUTPUT: 4
// OUTPUT: ( 0, 1 )
// OUTPUT: 6
// OUTPUT: ( 1, 1 )
// OUTPUT: 8
