#tiled = affine_map<(i, j) -> (i floordiv 2, j floordiv 2, i mod 2, j mod 2)>
#shifted = affine_map<(i)[s] -> ((i + s) floordiv 4, (i + s) mod 4)>

func.func @stack(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 100000 : index
  %last = arith.subi %n, %c1 : index
  %sum = scf.for %i = %c0 to %many step %c1 iter_args(%sum = %c0) -> index {
    %fixed = memref.alloca() : memref<1000xindex>
    %open = memref.alloca(%n) : memref<?xindex>
    memref.store %i, %fixed[%last] : memref<1000xindex>
    memref.store %sum, %open[%last] : memref<?xindex>
    %x = memref.load %fixed[%last] : memref<1000xindex>
    %y = memref.alloca_scope -> index {
      %inner = memref.alloca(%n) : memref<?xindex>
      memref.copy %open, %inner : memref<?xindex> to memref<?xindex>
      %y = memref.load %inner[%last] : memref<?xindex>
      memref.alloca_scope.return %y : index
    }
    %next = arith.addi %x, %y : index
    scf.yield %next : index
  }
  return %sum : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c100 = arith.constant 100 : index
  %sum = call @stack(%c100) : (index) -> index
  vector.print %sum : index
  // OUTPUT: 4999950000

  %tiles = memref.alloc(%c3) : memref<?x5xindex, #tiled>
  %rows = memref.alloc() : memref<3x5xindex>
  scf.for %i = %c0 to %c3 step %c1 {
    scf.for %j = %c0 to %c5 step %c1 {
      %hundreds = arith.muli %i, %c100 : index
      %x = arith.addi %hundreds, %j : index
      memref.store %x, %tiles[%i, %j] : memref<?x5xindex, #tiled>
    }
  }
  memref.copy %tiles, %rows : memref<?x5xindex, #tiled> to memref<3x5xindex>
  %tiled = memref.load %rows[%c1, %c3] : memref<3x5xindex>
  vector.print %tiled : index
  // OUTPUT: 103
  %shifted = memref.alloc()[%c3] : memref<6xindex, #shifted>
  memref.store %c100, %shifted[%c5] : memref<6xindex, #shifted>
  memref.store %c3, %shifted[%c1] : memref<6xindex, #shifted>
  %kept = memref.load %shifted[%c5] : memref<6xindex, #shifted>
  vector.print %kept : index
  // OUTPUT: 100
  %spaced = memref.alloc()[%c5, %c3] : memref<4xindex, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %spaced
    : memref<4xindex, strided<[?], offset: ?>> -> memref<index>, index, index, index
  vector.print %offset : index
  vector.print %stride : index
  // OUTPUT: 5
  // OUTPUT: 3

  %short = memref.alloc(%c3) : memref<?xi24>
  %odd = arith.constant -70000 : i24
  memref.store %odd, %short[%c1] : memref<?xi24>
  %long = memref.realloc %short(%c100) : memref<?xi24> to memref<?xi24>
  %shelf = memref.alloca() : memref<2xmemref<?xi24>>
  memref.store %long, %shelf[%c1] : memref<2xmemref<?xi24>>
  %taken = memref.load %shelf[%c1] : memref<2xmemref<?xi24>>
  %length = memref.dim %taken, %c0 : memref<?xi24>
  %moved = memref.load %taken[%c1] : memref<?xi24>
  vector.print %length : index
  vector.print %moved : i24
  // OUTPUT: 100
  // OUTPUT: -70000

  %pairs = memref.alloc() : memref<2xcomplex<f64>, 3>
  %z = complex.constant [1.5, -2.5] : complex<f64>
  memref.store %z, %pairs[%c1] : memref<2xcomplex<f64>, 3>
  %plain = memref.memory_space_cast %pairs : memref<2xcomplex<f64>, 3> to memref<2xcomplex<f64>>
  %w = memref.load %plain[%c1] : memref<2xcomplex<f64>>
  %im = complex.im %w : complex<f64>
  vector.print %im : f64
  // OUTPUT: -2.5

  // Every fifth element of the slow memory, one at a time.
  %near = memref.alloc() : memref<3xindex, 1>
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %rows[%c0, %c1], %near[%c0], %c3, %tag[%c0], %c5, %c1 : memref<3x5xindex>, memref<3xindex, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c3 : memref<1xi32>
  %fetched = memref.load %near[%c1] : memref<3xindex, 1>
  vector.print %fetched : index
  // OUTPUT: 101
  return
}
