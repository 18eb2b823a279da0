// RUN: --decompose-tensor-ops
// CHECK-NOT: linalg.{{(un)?pack}}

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
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %a = arith.constant dense<[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]]> : tensor<3x5xi32>

  // One line for each tile. The tiles go down the columns, and each is transposed.
  // OUTPUT: 1, 6, 2, 7, 3, 8,
  // OUTPUT: 11, 0, 12, 0, 13, 0,
  // OUTPUT: 4, 9, 5, 10, 0, 0,
  // OUTPUT: 14, 0, 15, 0, 0, 0,
  %room = tensor.empty(%c2, %c2) : tensor<2x?x3x?xi32>
  %packed = linalg.pack %a padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
    inner_tiles = [3, %c2] into %room : tensor<3x5xi32> -> tensor<2x?x3x?xi32>
  %tiles = tensor.collapse_shape %packed [[0, 1], [2, 3]] : tensor<2x?x3x?xi32> into tensor<?x?xi32>
  call @show(%tiles) : (tensor<?x?xi32>) -> ()

  // OUTPUT: 1, 2, 3, 4,
  // OUTPUT: 6, 7, 8, 9,
  // OUTPUT: 11, 12, 13, 14,
  %plain = tensor.empty() : tensor<3x4xi32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, %c2]
    into %plain : tensor<2x?x3x?xi32> -> tensor<3x4xi32>
  %u = tensor.cast %unpacked : tensor<3x4xi32> to tensor<?x?xi32>
  call @show(%u) : (tensor<?x?xi32>) -> ()
  return
}
