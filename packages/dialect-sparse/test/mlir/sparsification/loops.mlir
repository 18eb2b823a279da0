// RUN: --sparsification
#Vector = #sparse_tensor.encoding<{ map = (i) -> (i : compressed) }>
#each = affine_map<(i) -> (i)>
#sum = {indexing_maps = [#each, #each, affine_map<(i) -> ()>], iterator_types = ["reduction"]}

// One sparse iterator gives a for.
// CHECK-LABEL: func @with_dense
// CHECK-NOT: scf.while
// CHECK: scf.for {{.*}} iter_args
// CHECK-NOT: scf.for
// CHECK: return
func.func @with_dense(%a: tensor<6xi32, #Vector>, %b: tensor<6xi32>, %start: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic #sum ins(%a, %b : tensor<6xi32, #Vector>, tensor<6xi32>) outs(%start : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %old: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %old, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// An intersection ends with either side.
// CHECK-LABEL: func @intersection
// CHECK: scf.while
// CHECK-NOT: scf.for
// CHECK: return
func.func @intersection(%a: tensor<6xi32, #Vector>, %b: tensor<6xi32, #Vector>, %start: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic #sum ins(%a, %b : tensor<6xi32, #Vector>, tensor<6xi32, #Vector>) outs(%start : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %old: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %old, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// A dense case needs a universal index, which the last loop takes over.
// CHECK-LABEL: func @with_universal_index
// CHECK: %[[BOTH:.*]]:3 = scf.while
// CHECK: scf.for %{{.*}} = %[[BOTH]]#2 to %c6 step %c1 iter_args(%{{.*}} = %[[BOTH]]#0)
func.func @with_universal_index(%a: tensor<6xi32, #Vector>, %b: tensor<6xi32>, %start: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic #sum ins(%a, %b : tensor<6xi32, #Vector>, tensor<6xi32>) outs(%start : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %old: i32):
    %p = arith.addi %x, %y : i32
    %s = arith.addi %old, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

func.func @show(%t: tensor<i32>) {
  %v = tensor.extract %t[] : tensor<i32>
  vector.print %v : i32
  return
}

func.func @main() {
  %x = arith.constant dense<[0, 2, 0, 4, 5, 0]> : tensor<6xi32>
  %y = arith.constant dense<[1, 0, 0, 3, 9, 7]> : tensor<6xi32>
  %start = arith.constant dense<100> : tensor<i32>
  %a = sparse_tensor.convert %x : tensor<6xi32> to tensor<6xi32, #Vector>
  %b = sparse_tensor.convert %y : tensor<6xi32> to tensor<6xi32, #Vector>
  %0 = call @with_dense(%a, %y, %start) : (tensor<6xi32, #Vector>, tensor<6xi32>, tensor<i32>) -> tensor<i32>
  %1 = call @intersection(%a, %b, %start) : (tensor<6xi32, #Vector>, tensor<6xi32, #Vector>, tensor<i32>) -> tensor<i32>
  %2 = call @with_universal_index(%a, %y, %start) : (tensor<6xi32, #Vector>, tensor<6xi32>, tensor<i32>) -> tensor<i32>
  call @show(%0) : (tensor<i32>) -> ()
  call @show(%1) : (tensor<i32>) -> ()
  call @show(%2) : (tensor<i32>) -> ()
  return
}
// OUTPUT: 157
// OUTPUT: 157
// OUTPUT: 131
