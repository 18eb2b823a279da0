memref.global @numbers : memref<2x3xf32> = dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]>

#matvec = {
  indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1.0 : f32
  %numbers = memref.get_global @numbers : memref<2x3xf32>
  %mask = vector.create_mask %c2, %c2 : vector<2x3xi1>
  %nines = arith.constant dense<9.0> : vector<2x3xf32>
  %read = vector.mask %mask, %nines {
    vector.transfer_read %numbers[%c1, %c0], %pad : memref<2x3xf32>, vector<2x3xf32>
  } : vector<2x3xi1> -> vector<2x3xf32>
  // OUTPUT: ( ( 4, 5, 9 ), ( -1, -1, 9 ) )
  vector.print %read : vector<2x3xf32>

  vector.mask %mask {
    vector.transfer_write %read, %numbers[%c0, %c0] : vector<2x3xf32>, memref<2x3xf32>
  } : vector<2x3xi1>
  %all = vector.load %numbers[%c0, %c0] : memref<2x3xf32>, vector<2x3xf32>
  // OUTPUT: ( ( 4, 5, 3 ), ( -1, -1, 6 ) )
  vector.print %all : vector<2x3xf32>

  %weights = arith.constant dense<[1.0, 10.0, 100.0]> : vector<3xf32>
  %acc = arith.constant dense<0.5> : vector<2xf64>
  %sums = vector.mask %mask {
    vector.contract #matvec %all, %weights, %acc : vector<2x3xf32>, vector<3xf32> into vector<2xf64>
  } : vector<2x3xi1> -> vector<2xf64>
  // OUTPUT: ( 54.5, -10.5 )
  vector.print %sums : vector<2xf64>

  %row = vector.extract %mask[0] : vector<3xi1> from vector<2x3xi1>
  %any = vector.reduction <or>, %row : vector<3xi1> into i1
  %every = vector.reduction <and>, %row : vector<3xi1> into i1
  // OUTPUT: 1
  vector.print %any : i1
  // OUTPUT: 0
  vector.print %every : i1
  return
}
