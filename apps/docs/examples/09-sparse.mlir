// TITLE: A sparse matrix from a file (sparse_tensor)
// VIEW: matrix
// RUN: --sparsification --canonicalize
// CHECK: scf.for
// OUTPUT: 288
// OUTPUT: ( 2, 1, 1, 1, 1, 1, 1, 2, 1, 0 )
// The sum of each row of the matrix under Matrix.
// Change the encoding, and see the loops under Passes.
#csr = #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j : compressed)
}>
!matrix = tensor<?x?xf32, #csr>

func.func @row_sums(%a: !matrix, %zeros: tensor<?xf32>) -> tensor<?xf32> {
  %sums = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%a : !matrix) outs(%zeros : tensor<?xf32>) {
  ^bb0(%entry: f32, %sum: f32):
    %next = arith.addf %sum, %entry : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %sums : tensor<?xf32>
}

func.func private @getTensorFilename(index) -> !llvm.ptr

func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %name = call @getTensorFilename(%c0) : (index) -> !llvm.ptr
  %a = sparse_tensor.new %name : !llvm.ptr to !matrix
  %stored = sparse_tensor.number_of_entries %a : !matrix
  vector.print %stored : index

  %rows = tensor.dim %a, %c0 : !matrix
  %zeros = tensor.splat %zero[%rows] : tensor<?xf32>
  %sums = call @row_sums(%a, %zeros) : (!matrix, tensor<?xf32>) -> tensor<?xf32>
  %first = vector.transfer_read %sums[%c0], %zero : tensor<?xf32>, vector<10xf32>
  vector.print %first : vector<10xf32>
  return
}
