// RUN: --canonicalize

// CHECK-LABEL: func.func @forget
func.func @forget(%m: memref<2x3xi32, strided<[1, 2]>>) -> memref<*xi32> {
  %u = memref.cast %m : memref<2x3xi32, strided<[1, 2]>> to memref<*xi32>
  return %u : memref<*xi32>
}

func.func private @printMemrefI32(memref<*xi32>)
memref.global "private" constant @six : memref<3x2xi32> = dense<[[1, 2], [3, 4], [5, 6]]>
memref.global "private" constant @shape : memref<3xi32> = dense<[3, 1, 2]>

func.func @move(%from: memref<*xi32>, %to: memref<*xi32>) {
  memref.copy %from, %to : memref<*xi32> to memref<*xi32>
  return
}

func.func @describe(%u: memref<*xi32>, %d: index) {
  %rank = memref.rank %u : memref<*xi32>
  %size = memref.dim %u, %d : memref<*xi32>
  vector.print %rank : index
  vector.print %size : index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %g = memref.get_global @six : memref<3x2xi32>
  %t = memref.transpose %g (i, j) -> (j, i) : memref<3x2xi32> to memref<2x3xi32, strided<[1, 2]>>
  %u = call @forget(%t) : (memref<2x3xi32, strided<[1, 2]>>) -> memref<*xi32>
  call @describe(%u, %c1) : (memref<*xi32>, index) -> ()
  // OUTPUT: 2
  // OUTPUT: 3
  %a = memref.alloc() : memref<2x3xi32>
  %v = memref.cast %a : memref<2x3xi32> to memref<*xi32>
  call @move(%u, %v) : (memref<*xi32>, memref<*xi32>) -> ()

  %s = memref.get_global @shape : memref<3xi32>
  %open = memref.cast %s : memref<3xi32> to memref<?xi32>
  %r = memref.reshape %v(%open) : (memref<*xi32>, memref<?xi32>) -> memref<*xi32>
  call @printMemrefI32(%r) : (memref<*xi32>) -> ()
  // OUTPUT: Unranked Memref base@ = ADDRESS rank = 3 offset = 0 sizes = [3, 1, 2] strides = [2, 2, 1] data =
  // OUTPUT: [[[1,    3]],
  // OUTPUT: [[5,    2]],
  // OUTPUT: [[4,    6]]]

  // Descriptors that are returned or made in a loop must not use up the stack or the heap.
  %many = arith.constant 1000000 : index
  %sum = scf.for %i = %c0 to %many step %c1 iter_args(%sum = %c0) -> index {
    %each = func.call @forget(%t) : (memref<2x3xi32, strided<[1, 2]>>) -> memref<*xi32>
    %size = memref.dim %each, %c1 : memref<*xi32>
    %next = arith.addi %sum, %size : index
    scf.yield %next : index
  }
  vector.print %sum : index
  // OUTPUT: 3000000
  memref.dealloc %v : memref<*xi32>
  return
}
