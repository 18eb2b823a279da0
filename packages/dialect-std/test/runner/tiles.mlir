func.func private @printMemrefVector4x4xf32(memref<?x?xvector<4x4xf32>>) attributes {llvm.emit_c_interface}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %row = arith.constant dense<[1.0, 2.0, 3.0, 4.5]> : vector<4xf32>
  %tile = vector.broadcast %row : vector<4xf32> to vector<4x4xf32>
  %tiles = memref.alloc(%c1, %c1) : memref<?x?xvector<4x4xf32>>
  memref.store %tile, %tiles[%c0, %c0] : memref<?x?xvector<4x4xf32>>
  call @printMemrefVector4x4xf32(%tiles) : (memref<?x?xvector<4x4xf32>>) -> ()
  return
}

// OUTPUT: Memref base@ = ADDRESS rank = 2 offset = 0 sizes = [1, 1] strides = [1, 1] data =
// OUTPUT: [[((1, 2, 3, 4.5),   (1, 2, 3, 4.5),   (1, 2, 3, 4.5),  (1, 2, 3, 4.5))]]
