// RUN: --sparse-tensor-codegen
// CHECK-NOT: sparse_tensor
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %true = arith.constant true
  %seven = arith.constant 7.0 : f64

  // Rows through a workspace, whose columns are added in falling order.
  %empty = tensor.empty() : tensor<3x4xf64, #CSR>
  %values, %filled, %added, %none = sparse_tensor.expand %empty : tensor<3x4xf64, #CSR> to memref<?xf64>, memref<?xi1>, memref<?xindex>
  %rows = scf.for %i = %c0 to %c3 step %c2 iter_args(%t = %empty) -> tensor<3x4xf64, #CSR> {
    memref.store %seven, %values[%c3] : memref<?xf64>
    memref.store %true, %filled[%c3] : memref<?xi1>
    memref.store %c3, %added[%c0] : memref<?xindex>
    %old = memref.load %values[%i] : memref<?xf64>
    %new = arith.subf %old, %seven : f64
    memref.store %new, %values[%i] : memref<?xf64>
    memref.store %true, %filled[%i] : memref<?xi1>
    memref.store %i, %added[%c1] : memref<?xindex>
    %next = sparse_tensor.compress %values, %filled, %added, %c2 into %t[%i] : memref<?xf64>, memref<?xi1>, memref<?xindex>, tensor<3x4xf64, #CSR>
    scf.yield %next : tensor<3x4xf64, #CSR>
  }
  %a = sparse_tensor.load %rows hasInserts : tensor<3x4xf64, #CSR>
  sparse_tensor.print %a : tensor<3x4xf64, #CSR>
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 4
// OUTPUT: dim = ( 3, 4 )
// OUTPUT: lvl = ( 3, 4 )
// OUTPUT: pos[1] : ( 0, 2, 2, 4 )
// OUTPUT: crd[1] : ( 0, 3, 2, 3 )
// OUTPUT: values : ( -7, 7, -7, 7 )
// OUTPUT: ----
