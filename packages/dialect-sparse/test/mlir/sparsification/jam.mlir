// RUN: --sparsification=jam
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#sampled = {
  indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

// CHECK-LABEL: func @scaled_sums
// CHECK: scf.for {{.*}} step %c4
// CHECK: scf.for {{.*}} -> (f32,
// CHECK-COUNT-4: arith.addf
// CHECK-NEXT: scf.yield
// CHECK: scf.for {{.*}} step %c2
// CHECK-COUNT-2: arith.addf
// CHECK-NEXT: scf.yield
func.func @scaled_sums(%a: tensor<2x8xf32, #CSR>, %x: tensor<8x3xf32>) -> tensor<2x8xf32, #CSR> {
  %empty = tensor.empty() : tensor<2x8xf32, #CSR>
  %r = linalg.generic #sampled ins(%a, %x : tensor<2x8xf32, #CSR>, tensor<8x3xf32>) outs(%empty : tensor<2x8xf32, #CSR>) {
  ^bb0(%p: f32, %q: f32, %old: f32):
    %t = arith.mulf %p, %q : f32
    %s = arith.addf %old, %t : f32
    linalg.yield %s : f32
  } -> tensor<2x8xf32, #CSR>
  return %r : tensor<2x8xf32, #CSR>
}

// Each reduction starts from the one before.
// CHECK-LABEL: func @total
// CHECK: arith.addf
// CHECK-NOT: arith.addf
// CHECK: return
func.func @total(%a: tensor<2x8xf32, #CSR>, %x: tensor<8x3xf32>) -> f32 {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.generic {iterator_types = ["reduction", "reduction", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> ()>]}
      ins(%a, %x : tensor<2x8xf32, #CSR>, tensor<8x3xf32>) outs(%zero : tensor<f32>) {
  ^bb0(%p: f32, %q: f32, %old: f32):
    %t = arith.mulf %p, %q : f32
    %s = arith.addf %old, %t : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  %value = tensor.extract %r[] : tensor<f32>
  return %value : f32
}

// The seven entries of the first row take each width once. In the last row of %x, only the source's order gives 1.
func.func @main() {
  %dense = arith.constant dense<[[1., 2., 0., 3., 4., 5., 6., 1.], [0., 0., 7., 0., 0., 0., 0., 0.]]> : tensor<2x8xf32>
  %a = sparse_tensor.convert %dense : tensor<2x8xf32> to tensor<2x8xf32, #CSR>
  %x = arith.constant dense<[[1., 0., 0.], [1., 1., 0.], [1., 1., 1.], [2., 1., 1.], [2., 2., 1.], [2., 2., 2.], [3., 2., 2.],
                             [1.e9, -1.e9, 1.]]> : tensor<8x3xf32>
  %r = call @scaled_sums(%a, %x) : (tensor<2x8xf32, #CSR>, tensor<8x3xf32>) -> tensor<2x8xf32, #CSR>
  sparse_tensor.print %r : tensor<2x8xf32, #CSR>
  %total = call @total(%a, %x) : (tensor<2x8xf32, #CSR>, tensor<8x3xf32>) -> f32
  vector.print %total : f32
  return
}
// OUTPUT: ---- Sparse Tensor ----
// OUTPUT: nse = 8
// OUTPUT: dim = ( 2, 8 )
// OUTPUT: lvl = ( 2, 8 )
// OUTPUT: pos[1] : ( 0, 7, 8 )
// OUTPUT: crd[1] : ( 0, 1, 3, 4, 5, 6, 7, 2 )
// OUTPUT: values : ( 1, 4, 12, 20, 30, 42, 1, 21 )
// OUTPUT: ----
// OUTPUT: 150
