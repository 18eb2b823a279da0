// RUN: --split-input-file
// CHECK: map = (d0, d1) -> (d1 floordiv 4 : dense, d0 : loose_compressed(nonunique, nonordered), d1 mod 4 : singleton(soa)), crdWidth = 16 }>
func.func private @named_levels(tensor<8x8xf32, #sparse_tensor.encoding<{
  crdWidth = 16,
  map = {block, row, offset} (r = row, c = block * 4 + offset)
    -> (block = c floordiv 4 : dense, row = r : loose_compressed(nonordered, nonunique), offset = c mod 4 : singleton(soa))
}>>)

// -----
// CHECK: map = (d0 : #sparse_tensor<slice(0, ?, 1)>, d1 : #sparse_tensor<slice(?, 4, 2)>) -> (d0 : batch, d1 : compressed), explicitVal = 1 : i8 }>
func.func private @slice(tensor<?x4xi8, #sparse_tensor.encoding<{
  map = (i, j : #sparse_tensor<slice(?, 4, 2)>) -> (i : batch, j : compressed), explicitVal = 1 : i8
}>>)

// -----
#Vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
!Space = !sparse_tensor.iter_space<#Vector, lvls = 0 to 1>
// CHECK: sparse_tensor.coiterate (%arg0, %arg0) at(%arg3) iter_args(%arg2 = %arg1) : (!sparse_tensor.iter_space<#sparse, lvls = 0>,
// CHECK-NEXT: case _, %arg4 {
func.func @cases(%space: !Space, %start: index) -> index {
  %last = sparse_tensor.coiterate (%space, %space) at(%i) iter_args(%seen = %start) : (!Space, !Space) -> index
  case _, %second {
    sparse_tensor.yield %i : index
  }
  return %last : index
}
