// RUN: --sparsification=vector-bits=128
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#product = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]

// CHECK-LABEL: func @spmm
// CHECK: vector.load {{.*}} vector<16xf64>
// CHECK: scf.for {{.*}} iter_args({{.*}}) -> (vector<16xf64>)
// CHECK: vector.store {{.*}} vector<16xf64>
// CHECK: scf.for {{.*}} iter_args({{.*}}) -> (vector<4xf64>)
// CHECK: scf.if
// CHECK: memref.store
func.func @spmm(%a: tensor<3x3xf64, #CSR>, %x: tensor<3x?xf64>, %start: tensor<3x?xf64>) -> tensor<3x?xf64> {
  %r = linalg.generic {indexing_maps = #product, iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %x : tensor<3x3xf64, #CSR>, tensor<3x?xf64>) outs(%start : tensor<3x?xf64>) {
  ^bb0(%p: f64, %q: f64, %old: f64):
    %t = arith.mulf %p, %q : f64
    %s = arith.addf %old, %t : f64
    linalg.yield %s : f64
  } -> tensor<3x?xf64>
  return %r : tensor<3x?xf64>
}

// Each entry of a row goes to another row of the output, so no tile stays.
// CHECK-LABEL: func @transposed
// CHECK-NOT: vector<
// CHECK: return
func.func @transposed(%a: tensor<3x3xf64, #CSR>, %x: tensor<3x?xf64>, %start: tensor<3x?xf64>) -> tensor<3x?xf64> {
  %r = linalg.matmul indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %x : tensor<3x3xf64, #CSR>, tensor<3x?xf64>) outs(%start : tensor<3x?xf64>) -> tensor<3x?xf64>
  return %r : tensor<3x?xf64>
}

func.func @show(%t: tensor<3x?xf64>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f64
  affine.for %i = 0 to 3 {
    %v = vector.transfer_read %t[%i, %c0], %pad : tensor<3x?xf64>, vector<22xf64>
    vector.print %v : vector<22xf64>
  }
  return
}

// The 22 columns are one tile of each size, and two more. The input is the output's start too.
func.func @main() {
  %columns = arith.constant 22 : index
  %dense = arith.constant dense<[[1.0, 0.0, 2.0], [0.0, 0.0, 0.0], [-1.0, 1.0, 0.0]]> : tensor<3x3xf64>
  %a = sparse_tensor.convert %dense : tensor<3x3xf64> to tensor<3x3xf64, #CSR>
  %x = tensor.generate %columns {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> (i * 100 + j)>(%i, %j)
    %w = arith.index_cast %n : index to i32
    %f = arith.sitofp %w : i32 to f64
    tensor.yield %f : f64
  } : tensor<3x?xf64>
  %0 = call @spmm(%a, %x, %x) : (tensor<3x3xf64, #CSR>, tensor<3x?xf64>, tensor<3x?xf64>) -> tensor<3x?xf64>
  %1 = call @transposed(%a, %x, %x) : (tensor<3x3xf64, #CSR>, tensor<3x?xf64>, tensor<3x?xf64>) -> tensor<3x?xf64>
  call @show(%0) : (tensor<3x?xf64>) -> ()
  call @show(%1) : (tensor<3x?xf64>) -> ()
  return
}
// OUTPUT: ( 400, 404, 408, 412, 416, 420, 424, 428, 432, 436, 440, 444, 448, 452, 456, 460, 464, 468, 472, 476, 480, 484 )
// OUTPUT: ( 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 117, 118, 119, 120, 121 )
// OUTPUT: ( 300, 301, 302, 303, 304, 305, 306, 307, 308, 309, 310, 311, 312, 313, 314, 315, 316, 317, 318, 319, 320, 321 )
// OUTPUT: ( -200, -199, -198, -197, -196, -195, -194, -193, -192, -191, -190, -189, -188, -187, -186, -185, -184, -183, -182, -181, -180, -179 )
// OUTPUT: ( 300, 302, 304, 306, 308, 310, 312, 314, 316, 318, 320, 322, 324, 326, 328, 330, 332, 334, 336, 338, 340, 342 )
// OUTPUT: ( 200, 203, 206, 209, 212, 215, 218, 221, 224, 227, 230, 233, 236, 239, 242, 245, 248, 251, 254, 257, 260, 263 )
