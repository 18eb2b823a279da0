// Two arguments that are one buffer, vectors at odd addresses, and dynamic and private memory.
!view = memref<?xi32, strided<[1], offset: ?>>
memref.global "private" @numbers : memref<12xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>

func.func private @run(%from: !view, %to: !view, %threads: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %bytes = arith.constant 40 : i32
  gpu.launch blocks(%b, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1)
      dynamic_shared_memory_size %bytes private(%own: memref<4xi32, #gpu.address_space<private>>) {
    %all = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %shared = memref.view %all[%c8][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<8xi32, #gpu.address_space<workgroup>>
    %at = arith.muli %t, %c4 : index
    %read = vector.load %from[%at] : !view, vector<4xi32>
    vector.store %read, %shared[%at] : memref<8xi32, #gpu.address_space<workgroup>>, vector<4xi32>
    gpu.barrier
    %other = arith.subi %c4, %at : index
    %swapped = vector.load %shared[%other] : memref<8xi32, #gpu.address_space<workgroup>>, vector<4xi32>
    vector.store %swapped, %own[%c0] : memref<4xi32, #gpu.address_space<private>>, vector<4xi32>
    %picked = memref.load %own[%t] : memref<4xi32, #gpu.address_space<private>>
    %splat = vector.broadcast %picked : i32 to vector<4xi32>
    %scaled = arith.muli %swapped, %splat : vector<4xi32>
    vector.store %scaled, %to[%at] : !view, vector<4xi32>
    gpu.terminator
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %numbers = memref.get_global @numbers : memref<12xi32>
  %from = memref.subview %numbers[%c1] [%c8] [1] : memref<12xi32> to !view
  %to = memref.subview %numbers[%c3] [%c8] [1] : memref<12xi32> to !view
  call @run(%from, %to, %c2) : (!view, !view, index) -> ()
  %all = vector.load %numbers[%c0] : memref<12xi32>, vector<12xi32>
  // PRINTS: ( 0, 1, 2, 25, 30, 35, 40, 2, 4, 6, 8, 11 )
  vector.print %all : vector<12xi32>
  return
}
