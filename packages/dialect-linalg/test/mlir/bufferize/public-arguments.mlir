// RUN: --protect-public-arguments

// CHECK: func.func private @set_first_in_place(%arg0: tensor<2xi32>)
// CHECK: func.func @set_first(%arg0: tensor<2xi32> {bufferization.writable = false})
func.func @set_first(%t: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %updated = tensor.insert %nine into %t[%c0] : tensor<2xi32>
  return %updated : tensor<2xi32>
}

// CHECK-LABEL: @main
// CHECK: call @set_first_in_place
// OUTPUT: 9
func.func @main() {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %updated = call @set_first(%t) : (tensor<2xi32>) -> tensor<2xi32>
  %first = tensor.extract %updated[%c0] : tensor<2xi32>
  vector.print %first : i32
  return
}
