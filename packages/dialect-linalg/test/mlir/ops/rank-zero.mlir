// OUTPUT: 14
func.func @doubled(%t: tensor<?x1xi32>, %one: index) -> tensor<?xi32> attributes {no_inline} {
  %scalar = tensor.collapse_shape %t [] : tensor<?x1xi32> into tensor<i32>
  %sum = arith.addi %scalar, %scalar : tensor<i32>
  %line = tensor.expand_shape %sum [] output_shape [%one] : tensor<i32> into tensor<?xi32>
  return %line : tensor<?xi32>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %t = tensor.splat %seven[%c1] : tensor<?x1xi32>
  %line = call @doubled(%t, %c1) : (tensor<?x1xi32>, index) -> tensor<?xi32>
  %first = tensor.extract %line[%c0] : tensor<?xi32>
  vector.print %first : i32
  return
}
