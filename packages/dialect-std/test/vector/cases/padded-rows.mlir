// Both views pad their rows alike.
// OUTPUT: ( 4, 5, 6 )
func.func @main() {
  %c1 = arith.constant 1 : index
  %matrix = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %whole = memref.alloca() : memref<vector<2x3xi32>>
  memref.store %matrix, %whole[] : memref<vector<2x3xi32>>
  %rows = vector.type_cast %whole : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
  %row = memref.load %rows[%c1] : memref<2xvector<3xi32>>
  vector.print %row : vector<3xi32>
  return
}
