// RUN: --lower-memref --outline-parallel

// CHECK-LABEL: func.func @clear
// CHECK: %[[CONTEXT:.*]] = llvm.alloca
// CHECK: llvm.store %arg1
// CHECK: %[[BODY:.*]] = constant @clear.parallel
// CHECK: call @terrace_parallel(%[[BODY]], %[[CONTEXT]]
// CHECK-LABEL: func.func private @clear.parallel(%arg0: !llvm.ptr, %arg1: index, %arg2: index)
// CHECK: scf.for %{{.*}} = %arg1 to %arg2
func.func @clear(%m: memref<?xindex>, %n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c1) to (%n) step (%c2) {
    memref.store %i, %m[%i] : memref<?xindex>
  }
  return
}

func.func @main() {
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  %m = memref.alloc(%c6) : memref<?xindex>
  call @clear(%m, %c6) : (memref<?xindex>, index) -> ()
  %x = memref.load %m[%c5] : memref<?xindex>
  vector.print %x : index
  // OUTPUT: 5
  return
}
