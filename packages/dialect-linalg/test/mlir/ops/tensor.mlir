// RUN: --decompose-tensor-ops
// CHECK-NOT: tensor.{{pad|concat|generate|splat|gather|scatter|bitcast}}

func.func private @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = tensor.extract %t[%i, %j] : tensor<?x?xi32>
      vector.print %x : i32 punctuation <comma>
    }
    vector.print punctuation <newline>
  }
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i32
  %a = tensor.generate %c2, %c2 {
  ^bb0(%i: index, %j: index):
    %n = affine.apply affine_map<(i, j) -> (2 * i + j + 1)>(%i, %j)
    %x = arith.index_cast %n : index to i32
    tensor.yield %x : i32
  } : tensor<?x?xi32>

  // OUTPUT: 0, -1, -2,
  // OUTPUT: 1, 2, -1,
  // OUTPUT: 3, 4, 0,
  %padded = tensor.pad %a low[%c1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    %n = arith.subi %i, %j : index
    %x = arith.index_cast %n : index to i32
    tensor.yield %x : i32
  } : tensor<?x?xi32> to tensor<?x?xi32>
  call @show(%padded) : (tensor<?x?xi32>) -> ()

  // OUTPUT: 1, 2, 9, 1, 2,
  // OUTPUT: 3, 4, 9, 3, 4,
  %column = tensor.splat %nine[%c2] : tensor<?x1xi32>
  %joined = tensor.concat dim(1) %a, %column, %a : (tensor<?x?xi32>, tensor<?x1xi32>, tensor<?x?xi32>) -> tensor<?x?xi32>
  call @show(%joined) : (tensor<?x?xi32>) -> ()

  // OUTPUT: 9, 9,
  // OUTPUT: 2, 4,
  %picks = arith.constant dense<[[2], [1]]> : tensor<2x1xi8>
  %gathered = tensor.gather %joined[%picks] gather_dims([1]) : (tensor<?x?xi32>, tensor<2x1xi8>) -> tensor<2x?xi32>
  %g = tensor.cast %gathered : tensor<2x?xi32> to tensor<?x?xi32>
  call @show(%g) : (tensor<?x?xi32>) -> ()

  // OUTPUT: 1, 7,
  // OUTPUT: 8, 4,
  %places = arith.constant dense<[[0, 1], [1, 0]]> : tensor<2x2xindex>
  %values = arith.constant dense<[[[7]], [[8]]]> : tensor<2x1x1xi32>
  %scattered = tensor.scatter %values into %a[%places] scatter_dims([0, 1]) unique
    : (tensor<2x1x1xi32>, tensor<?x?xi32>, tensor<2x2xindex>) -> tensor<?x?xi32>
  call @show(%scattered) : (tensor<?x?xi32>) -> ()

  // The slice is not contiguous, so reshaping it takes a copy.
  // OUTPUT: 2, 1, 4, 3,
  %c4 = arith.constant 4 : index
  %odd = tensor.extract_slice %joined[0, 1] [2, 2] [1, 2] : tensor<?x?xi32> to tensor<2x2xi32>
  %shape = tensor.from_elements %c1, %c4 : tensor<2xindex>
  %row = tensor.reshape %odd(%shape) : (tensor<2x2xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  call @show(%row) : (tensor<?x?xi32>) -> ()

  // OUTPUT: 1065353216,
  %one = arith.constant dense<1.0> : tensor<1x1xf32>
  %bits = tensor.bitcast %one : tensor<1x1xf32> to tensor<?x?xi32>
  call @show(%bits) : (tensor<?x?xi32>) -> ()
  return
}
