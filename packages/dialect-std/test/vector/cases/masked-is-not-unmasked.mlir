// RUN: --cse --canonicalize
// CHECK: vector.mask {{.+}} { vector.reduction
// CHECK: vector.mask {{.+}} { vector.transfer_read

func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %v = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %mask = vector.constant_mask [3] : vector<4xi1>
  %all = vector.reduction <add>, %v : vector<4xi32> into i32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  // OUTPUT: 10
  vector.print %all : i32
  // OUTPUT: 6
  vector.print %some : i32

  %zeros = arith.constant dense<0> : tensor<4xi32>
  %full = vector.transfer_write %v, %zeros[%c0] : vector<4xi32>, tensor<4xi32>
  %partial = vector.mask %mask {
    vector.transfer_write %v, %zeros[%c0] : vector<4xi32>, tensor<4xi32>
  } : vector<4xi1> -> tensor<4xi32>
  %padded = vector.mask %mask {
    vector.transfer_read %full[%c0], %pad : tensor<4xi32>, vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  // OUTPUT: ( 1, 2, 3, -1 )
  vector.print %padded : vector<4xi32>
  %written = vector.transfer_read %partial[%c0], %pad : tensor<4xi32>, vector<4xi32>
  // OUTPUT: ( 1, 2, 3, 0 )
  vector.print %written : vector<4xi32>
  return
}
