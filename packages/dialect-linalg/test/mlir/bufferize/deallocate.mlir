// RUN: --buffer-deallocation-pipeline

memref.global "private" @kept : memref<memref<2xi32>> = uninitialized

// CHECK-LABEL: @after_the_last_use
// CHECK: memref.load
// CHECK-NEXT: memref.dealloc %alloc
// CHECK-NEXT: vector.print
func.func private @after_the_last_use(%x: i32) {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %view = memref.cast %m : memref<i32> to memref<i32, strided<[], offset: ?>>
  %y = memref.load %view[] : memref<i32, strided<[], offset: ?>>
  vector.print %y : i32
  return
}

// CHECK-LABEL: @left_alone
// CHECK: memref.dealloc %alloc :
// CHECK-NOT: dealloc
// CHECK: return
func.func private @left_alone() {
  %freed = memref.alloc() : memref<2xi32>
  memref.dealloc %freed : memref<2xi32>
  %stored = memref.alloc() : memref<2xi32>
  %cell = memref.get_global @kept : memref<memref<2xi32>>
  memref.store %stored, %cell[] : memref<memref<2xi32>>
  return
}

// CHECK-LABEL: @with_room_for({{.*}}) -> (memref<?xindex>, i1)
func.func private @with_room_for(%m: memref<?xindex>, %i: index) -> memref<?xindex> {
  %c0 = arith.constant 0 : index
  %size = memref.dim %m, %c0 : memref<?xindex>
  %is_full = arith.cmpi eq, %i, %size : index
  %r = scf.if %is_full -> memref<?xindex> {
    %twice = arith.addi %size, %size : index
    %grown = memref.realloc %m(%twice) : memref<?xindex> to memref<?xindex>
    scf.yield %grown : memref<?xindex>
  } else {
    scf.yield %m : memref<?xindex>
  }
  return %r : memref<?xindex>
}

// CHECK-LABEL: @main
// CHECK: scf.for {{.*}} -> (memref<?xindex>, i1)
// CHECK: memref.dealloc
// CHECK: scf.yield
// OUTPUT: 7
// OUTPUT: ( 0, 1, 2, 3, 4, 5, 6, 7, 8 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %seven = arith.constant 7 : i32
  call @after_the_last_use(%seven) : (i32) -> ()
  call @left_alone() : () -> ()
  %first = memref.alloc(%c1) : memref<?xindex>
  %list = scf.for %i = %c0 to %c9 step %c1 iter_args(%m = %first) -> memref<?xindex> {
    %next = func.call @with_room_for(%m, %i) : (memref<?xindex>, index) -> memref<?xindex>
    memref.store %i, %next[%i] : memref<?xindex>
    scf.yield %next : memref<?xindex>
  }
  %v = vector.load %list[%c0] : memref<?xindex>, vector<9xindex>
  vector.print %v : vector<9xindex>
  return
}
