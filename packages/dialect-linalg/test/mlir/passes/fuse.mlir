// RUN: --convert-elementwise-to-linalg --linalg-fuse-elementwise-ops

#each = affine_map<(i, j) -> (i, j)>
func.func private @rtclock() -> f64

// CHECK-LABEL: @chain
// CHECK: linalg.generic {{.*}} ins(%c100_i32, %arg0 : i32, tensor<?x2xi32>)
// CHECK: arith.muli
// CHECK: linalg.index 1
// CHECK: arith.addi
// CHECK: arith.subi
// CHECK-NOT: linalg.{{generic|transpose}}
// CHECK: return
func.func private @chain(%a: tensor<?x2xi32>) -> tensor<2x?xi32> {
  %c0 = arith.constant 0 : index
  %squares = arith.muli %a, %a : tensor<?x2xi32>
  %plus_row = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel", "parallel"]}
    outs(%squares : tensor<?x2xi32>) {
  ^bb0(%x: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %sum = arith.addi %x, %row : i32
    linalg.yield %sum : i32
  } -> tensor<?x2xi32>
  %n = tensor.dim %plus_row, %c0 : tensor<?x2xi32>
  %room = tensor.empty(%n) : tensor<2x?xi32>
  %turned = linalg.transpose ins(%plus_row : tensor<?x2xi32>) outs(%room : tensor<2x?xi32>) permutation = [1, 0]
  %hundred = arith.constant 100 : i32
  %hundreds = linalg.fill ins(%hundred : i32) outs(%room : tensor<2x?xi32>) -> tensor<2x?xi32>
  %rest = arith.subi %hundreds, %turned : tensor<2x?xi32>
  return %rest : tensor<2x?xi32>
}

// CHECK-LABEL: @timed
// CHECK: linalg.generic
// CHECK: call @rtclock
// CHECK: linalg.generic
func.func private @timed(%a: tensor<4xi32>) -> tensor<4xi32> {
  %squares = arith.muli %a, %a : tensor<4xi32>
  %now = call @rtclock() : () -> f64
  %sums = arith.addi %squares, %a : tensor<4xi32>
  return %sums : tensor<4xi32>
}

// CHECK-LABEL: @shared
// CHECK: linalg.generic
// CHECK: linalg.generic
// CHECK: return
func.func private @shared(%a: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %squares = arith.muli %a, %a : tensor<4xi32>
  %sums = arith.addi %squares, %a : tensor<4xi32>
  return %squares, %sums : tensor<4xi32>, tensor<4xi32>
}

// OUTPUT: ( ( 99, 90, 73 ), ( 96, 83, 62 ) )
func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %known = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %a = tensor.cast %known : tensor<3x2xi32> to tensor<?x2xi32>
  %r = call @chain(%a) : (tensor<?x2xi32>) -> tensor<2x?xi32>
  %v = vector.transfer_read %r[%c0, %c0], %zero : tensor<2x?xi32>, vector<2x3xi32>
  vector.print %v : vector<2x3xi32>
  return
}
