memref.global @numbers : memref<2x2x8xi32> = dense<[
  [[0, 1, 2, 3, 4, 5, 6, 7], [10, 11, 12, 13, 14, 15, 16, 17]],
  [[20, 21, 22, 23, 24, 25, 26, 27], [30, 31, 32, 33, 34, 35, 36, 37]]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %numbers = memref.get_global @numbers : memref<2x2x8xi32>
  %planes = vector.type_cast %numbers : memref<2x2x8xi32> to memref<2xvector<2x8xi32>>
  %plane = memref.load %planes[%c1] : memref<2xvector<2x8xi32>>
  // OUTPUT: ( ( 20, 21, 22, 23, 24, 25, 26, 27 ), ( 30, 31, 32, 33, 34, 35, 36, 37 ) )
  vector.print %plane : vector<2x8xi32>

  %odd = vector.extract_strided_slice %plane {offsets = [0, 1], sizes = [2, 5], strides = [1, 1]}
    : vector<2x8xi32> to vector<2x5xi32>
  %pad = arith.constant dense<-1> : vector<2x5xi32>
  %twice = arith.addi %odd, %odd : vector<2x5xi32>
  %buffer = memref.alloc(%c2) : memref<?xvector<2x5xi32>>
  vector.store %twice, %buffer[%c1] : memref<?xvector<2x5xi32>>, vector<2x5xi32>
  memref.store %odd, %buffer[%c0] : memref<?xvector<2x5xi32>>
  %both = vector.transfer_read %buffer[%c1], %pad : memref<?xvector<2x5xi32>>, vector<2x2x5xi32>
  // OUTPUT: ( ( ( 42, 44, 46, 48, 50 ), ( 62, 64, 66, 68, 70 ) ), ( ( -1, -1, -1, -1, -1 ), ( -1, -1, -1, -1, -1 ) ) )
  vector.print %both : vector<2x2x5xi32>
  memref.dealloc %buffer : memref<?xvector<2x5xi32>>
  return
}
