// RUN: --sparse-tensor-codegen
// CHECK-NOT: = sparse_tensor
#Loose = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : loose_compressed) }>
#List = #sparse_tensor.encoding<{ map = (i, j) -> (i : compressed(nonunique), j : singleton) }>
#TwoOfFour = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4]), crdWidth = 8 }>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  // The second row lies before the first, with a gap between them.
  %positions = arith.constant dense<[3, 5, 0, 1]> : tensor<4xindex>
  %coordinates = arith.constant dense<[2, 9, 9, 0, 3]> : tensor<5xindex>
  %values = arith.constant dense<[30, -1, -1, 10, 20]> : tensor<5xi32>
  %loose = sparse_tensor.assemble (%positions, %coordinates), %values
    : (tensor<4xindex>, tensor<5xindex>), tensor<5xi32> to tensor<2x4xi32, #Loose>
  %list = sparse_tensor.convert %loose : tensor<2x4xi32, #Loose> to tensor<2x4xi32, #List>
  %both = sparse_tensor.coordinates_buffer %list : tensor<2x4xi32, #List> to memref<?xindex>
  %interleaved = vector.load %both[%c0] : memref<?xindex>, vector<6xindex>
  vector.print %interleaved : vector<6xindex>
  %columns = sparse_tensor.coordinates %list {level = 1 : index} : tensor<2x4xi32, #List> to memref<?xindex, strided<[?], offset: ?>>
  %column = memref.load %columns[%c1] : memref<?xindex, strided<[?], offset: ?>>
  vector.print %column : index
  %count = sparse_tensor.number_of_entries %list : tensor<2x4xi32, #List>
  vector.print %count : index

  %offsets = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi8>
  %kept = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %pruned = sparse_tensor.assemble (%offsets), %kept : (tensor<4xi8>), tensor<4xi32> to tensor<2x4xi32, #TwoOfFour>
  %full = sparse_tensor.convert %pruned : tensor<2x4xi32, #TwoOfFour> to tensor<2x4xi32>
  %all = vector.transfer_read %full[%c0, %c0], %pad : tensor<2x4xi32>, vector<2x4xi32>
  vector.print %all : vector<2x4xi32>
  %size = sparse_tensor.lvl %pruned, %c1 : tensor<2x4xi32, #TwoOfFour>
  vector.print %size : index
  return
}
// OUTPUT: ( 0, 0, 0, 3, 1, 2 )
// OUTPUT: 3
// OUTPUT: 3
// OUTPUT: ( ( 1, 0, 0, 2 ), ( 0, 3, 4, 0 ) )
// OUTPUT: 1
