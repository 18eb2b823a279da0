// RUN: --sparsification=parallelization-strategy=any-storage-any-loop
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed) }>
#matrix = affine_map<(i, j) -> (i, j)>
#rows = {indexing_maps = [#matrix, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
#columns = {indexing_maps = [#matrix, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]}

// CHECK-LABEL: func @row_sums
// CHECK: scf.parallel
// CHECK: scf.parallel {{.*}} init
// CHECK: scf.reduce(
func.func @row_sums(%a: tensor<3x3xi32, #CSR>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic #rows ins(%a : tensor<3x3xi32, #CSR>) outs(%start : tensor<3xi32>) {
  ^bb0(%x: i32, %old: i32):
    %s = arith.addi %old, %x : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// Two rows write the same sums, so only the entries of one row run together.
// CHECK-LABEL: func @column_sums
// CHECK-NOT: scf.parallel
// CHECK: scf.for
// CHECK: scf.parallel
func.func @column_sums(%a: tensor<3x3xi32, #CSR>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic #columns ins(%a : tensor<3x3xi32, #CSR>) outs(%start : tensor<3xi32>) {
  ^bb0(%x: i32, %old: i32):
    %s = arith.addi %old, %x : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// This combiner cannot be reordered, and an absent zero flips its sign too.
// CHECK-LABEL: func @alternating
// CHECK: scf.parallel
// CHECK-NOT: scf.parallel
// CHECK: return
func.func @alternating(%a: tensor<3x3xi32, #CSR>, %start: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic #rows ins(%a : tensor<3x3xi32, #CSR>) outs(%start : tensor<3xi32>) {
  ^bb0(%x: i32, %old: i32):
    %s = arith.subi %x, %old : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}

func.func @show(%t: tensor<3xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %t[%c0], %pad : tensor<3xi32>, vector<3xi32>
  vector.print %v : vector<3xi32>
  return
}

func.func @main() {
  %dense = arith.constant dense<[[1, 0, 2], [0, 0, 0], [3, 4, 0]]> : tensor<3x3xi32>
  %start = arith.constant dense<10> : tensor<3xi32>
  %a = sparse_tensor.convert %dense : tensor<3x3xi32> to tensor<3x3xi32, #CSR>
  %0 = call @row_sums(%a, %start) : (tensor<3x3xi32, #CSR>, tensor<3xi32>) -> tensor<3xi32>
  %1 = call @column_sums(%a, %start) : (tensor<3x3xi32, #CSR>, tensor<3xi32>) -> tensor<3xi32>
  %2 = call @alternating(%a, %start) : (tensor<3x3xi32, #CSR>, tensor<3xi32>) -> tensor<3xi32>
  call @show(%0) : (tensor<3xi32>) -> ()
  call @show(%1) : (tensor<3xi32>) -> ()
  call @show(%2) : (tensor<3xi32>) -> ()
  return
}
// OUTPUT: ( 13, 10, 17 )
// OUTPUT: ( 14, 14, 12 )
// OUTPUT: ( -7, -10, -11 )
