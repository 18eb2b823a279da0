// RUN: --sparsification=prefetch
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>

// CHECK-LABEL: func @spmm
// CHECK: scf.for {{.*}} step %c32
// CHECK: scf.if
// CHECK-COUNT-4: memref.prefetch
// CHECK: arith.mulf
func.func @spmm(%a: tensor<2x?xf64, #CSR>, %x: tensor<?x3xf64>) -> tensor<2x3xf64> {
  %zeros = arith.constant dense<0.0> : tensor<2x3xf64>
  %r = linalg.matmul ins(%a, %x : tensor<2x?xf64, #CSR>, tensor<?x3xf64>) outs(%zeros : tensor<2x3xf64>) -> tensor<2x3xf64>
  return %r : tensor<2x3xf64>
}

// The rows lie far apart, the batch ends with the matrix, and the lines reach beyond the last row.
func.func @main() {
  %c0 = arith.constant 0 : index
  %rows = arith.constant 100000 : index
  %pad = arith.constant -1.0 : f64
  %listed = arith.constant sparse<[[0, 1], [0, 50000], [1, 99999]], [1.0, 2.0, 3.0]> : tensor<2x100000xf64>
  %a = sparse_tensor.convert %listed : tensor<2x100000xf64> to tensor<2x?xf64, #CSR>
  %x = tensor.generate %rows {
  ^bb0(%i: index, %j: index):
    %n = arith.addi %i, %j : index
    %w = arith.index_cast %n : index to i32
    %f = arith.sitofp %w : i32 to f64
    tensor.yield %f : f64
  } : tensor<?x3xf64>
  %r = call @spmm(%a, %x) : (tensor<2x?xf64, #CSR>, tensor<?x3xf64>) -> tensor<2x3xf64>
  %v = vector.transfer_read %r[%c0, %c0], %pad : tensor<2x3xf64>, vector<2x3xf64>
  vector.print %v : vector<2x3xf64>

  // A prefetch never fails, wherever it points.
  %far = arith.constant 400000000 : index
  %some = memref.alloc(%rows) : memref<?xf64>
  %none = memref.alloc(%c0) : memref<?xf64>
  memref.prefetch %some[%far], read, locality<3>, data : memref<?xf64>
  memref.prefetch %none[%far], read, locality<3>, data : memref<?xf64>
  return
}
// OUTPUT: ( ( 100001, 100004, 100007 ), ( 299997, 300000, 300003 ) )
