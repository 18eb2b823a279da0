// Insertions come in any order, also into a tensor that has entries, and the last one counts. The old tensor stays.
#DCSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed, j : compressed) }>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = arith.constant 200000 : index
  %dense = arith.constant dense<[[0, 5, 0], [0, 0, 0], [6, 0, 0]]> : tensor<3x3xi64>
  %start = sparse_tensor.convert %dense : tensor<3x3xi64> to tensor<3x3xi64, #DCSR>
  %filled = scf.for %k = %c0 to %n step %c1 iter_args(%t = %start) -> tensor<3x3xi64, #DCSR> {
    %i = affine.apply affine_map<(k) -> (2 - k mod 3)>(%k)
    %v = arith.index_cast %k : index to i64
    %skips = arith.cmpi eq, %i, %c1 : index
    %next = scf.if %skips -> tensor<3x3xi64, #DCSR> {
      scf.yield %t : tensor<3x3xi64, #DCSR>
    } else {
      %inserted = tensor.insert %v into %t[%i, %c0] : tensor<3x3xi64, #DCSR>
      scf.yield %inserted : tensor<3x3xi64, #DCSR>
    }
    scf.yield %next : tensor<3x3xi64, #DCSR>
  }
  %a = sparse_tensor.load %filled hasInserts : tensor<3x3xi64, #DCSR>
  sparse_tensor.print %a : tensor<3x3xi64, #DCSR>
  %old = tensor.extract %start[%c2, %c0] : tensor<3x3xi64, #DCSR>
  %absent = tensor.extract %a[%c1, %c1] : tensor<3x3xi64, #DCSR>
  vector.print %old : i64
  vector.print %absent : i64
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 3
// OUTPUT: dim = ( 3, 3 )
// OUTPUT: lvl = ( 3, 3 )
// OUTPUT: pos[0] : ( 0, 2 )
// OUTPUT: crd[0] : ( 0, 2 )
// OUTPUT: pos[1] : ( 0, 2, 3 )
// OUTPUT: crd[1] : ( 0, 1, 0 )
// OUTPUT: values : ( 199997, 5, 199998 )
// OUTPUT: ----
// OUTPUT: 6
// OUTPUT: 0
