// RUN: --split-input-file --verify-diagnostics

func.func @rank_is_kept(%t: tensor<*xf32>) {
  // expected-error@+1 {{to have one shape and element type}}
  %m = bufferization.to_buffer %t : tensor<*xf32> to memref<4xf32>
  return
}

// -----

func.func @output_on_a_diagonal(%m: memref<?x?xf32>) {
  // expected-error@+1 {{distinct loops only}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, n)>]
    ins(%m, %m : memref<?x?xf32>, memref<?x?xf32>) outs(%m : memref<?x?xf32>)
  return
}

// -----

func.func @swapped_and_broadcast(%m: memref<?x?xf32>, %batch: memref<?x?x?xf32>) {
  // expected-error@+1 {{cannot subscript input #1}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
    ins(%batch, %m : memref<?x?x?xf32>, memref<?x?xf32>) outs(%batch : memref<?x?x?xf32>)
  return
}
