// RUN: --lower-parallel=chunk-work=100

// CHECK-LABEL: func.func @fill
// CHECK: scf.parallel (%{{[a-z0-9]+}}) =
// CHECK-NOT: scf.forall
// CHECK-NOT: scf.parallel
// CHECK-LABEL: func.func @total
// CHECK: memref.alloc
// CHECK: scf.parallel (%{{[a-z0-9]+}}) =
// CHECK-NOT: scf.reduce(
// CHECK-LABEL: func.func @main
// CHECK-NOT: scf.parallel
func.func @fill(%m: memref<?x?x?xindex>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.forall (%i, %j, %k) = (1, 0, 2) to (%n, 7, %n) step (3, 1, 2) {
    %scratch = memref.alloca() : memref<2xindex>
    scf.parallel (%s) = (%c0) to (%c2) step (%c1) {
      %share = arith.addi %i, %s : index
      memref.store %share, %scratch[%s] : memref<2xindex>
    }
    %x = memref.load %scratch[%c1] : memref<2xindex>
    %old = memref.load %m[%i, %j, %k] : memref<?x?x?xindex>
    %y = arith.muli %x, %k : index
    %new = arith.addi %old, %y : index
    memref.store %new, %m[%i, %j, %k] : memref<?x?x?xindex>
  }
  return
}

func.func @total(%m: memref<?x?x?xindex>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %r:2 = scf.parallel (%i, %j, %k) = (%c0, %c0, %c0) to (%n, %c7, %n) step (%c1, %c1, %c1) init (%c7, %c1) -> (index, index) {
    %x = memref.load %m[%i, %j, %k] : memref<?x?x?xindex>
    scf.reduce(%x, %x : index, index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }, {
    ^bb0(%a: index, %b: index):
      %c = arith.maxui %a, %b : index
      scf.reduce.return %c : index
    }
  }
  return %r#0, %r#1 : index, index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %n = arith.constant 101 : index
  %beyond = arith.constant 102 : index
  %m = memref.alloc(%n, %c7, %n) : memref<?x?x?xindex>
  affine.for %i = 0 to 101 {
    affine.for %j = 0 to 7 {
      affine.for %k = 0 to 101 {
        memref.store %c0, %m[%i, %j, %k] : memref<?x?x?xindex>
      }
    }
  }
  call @fill(%m, %n) : (memref<?x?x?xindex>, index) -> ()
  // A loop that prints keeps its order.
  scf.parallel (%size) = (%c0) to (%beyond) step (%n) {
    %sum, %largest = func.call @total(%m, %size) : (memref<?x?x?xindex>, index) -> (index, index)
    vector.print %sum : index
    vector.print %largest : index
  }
  // OUTPUT: 7
  // OUTPUT: 1
  // OUTPUT: 31255357
  // OUTPUT: 10100
  return
}
