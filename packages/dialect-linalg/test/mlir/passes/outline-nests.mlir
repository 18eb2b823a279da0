// RUN: --linalg-outline-varying-nests --convert-linalg-to-affine-loops

// CHECK-LABEL: func.func @main
// CHECK: scf.for
// CHECK: call @main.nest(
// CHECK-LABEL: func.func private @main.nest
// CHECK: affine.for

// OUTPUT: ( 3, 3, 2, 1 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %m = memref.alloca() : memref<4xindex>
  scf.for %i = %c1 to %c4 step %c1 {
    %n = arith.subi %c5, %i : index
    %front = memref.subview %m[0] [%n] [1] : memref<4xindex> to memref<?xindex, strided<[1]>>
    linalg.fill ins(%i : index) outs(%front : memref<?xindex, strided<[1]>>)
  }
  %v = vector.load %m[%c0] : memref<4xindex>, vector<4xindex>
  vector.print %v : vector<4xindex>
  return
}
