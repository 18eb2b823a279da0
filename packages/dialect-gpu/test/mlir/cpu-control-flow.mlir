// RUN: --convert-gpu-to-cpu

// CHECK-LABEL: func.func private @device.scan(
// CHECK:     scf.parallel
// CHECK:       scf.while
// CHECK-NOT: = gpu.
module attributes {gpu.container_module} {
  gpu.module @device {
    memref.global "private" @cells : memref<8xi32, #gpu.address_space<workgroup>>
    memref.global "private" constant @digits : memref<8xi32> = dense<[3, 1, 4, 1, 5, 9, 2, 6]>

    func.func @from_left(%x: i32, %distance: index) -> i32 {
      %id = gpu.thread_id x
      %cells = memref.get_global @cells : memref<8xi32, #gpu.address_space<workgroup>>
      memref.store %x, %cells[%id] : memref<8xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %has = arith.cmpi uge, %id, %distance : index
      %zero = arith.constant 0 : i32
      cf.cond_br %has, ^read, ^join(%zero : i32)
    ^read:
      %left = arith.subi %id, %distance : index
      %y = memref.load %cells[%left] : memref<8xi32, #gpu.address_space<workgroup>>
      cf.br ^join(%y : i32)
    ^join(%result: i32):
      gpu.barrier
      return %result : i32
    }

    // Prefix sums, with barriers in a called function, in a loop of branches.
    gpu.func @scan(%out: memref<8xi32>) private(%sum: memref<i32, #gpu.address_space<private>>) kernel {
      %id = gpu.thread_id x
      %size = gpu.block_dim x
      %one = arith.constant 1 : index
      %digits = memref.get_global @digits : memref<8xi32>
      %digit = memref.load %digits[%id] : memref<8xi32>
      memref.store %digit, %sum[] : memref<i32, #gpu.address_space<private>>
      cf.br ^round(%one : index)
    ^round(%distance: index):
      %x = memref.load %sum[] : memref<i32, #gpu.address_space<private>>
      %left = func.call @from_left(%x, %distance) : (i32, index) -> i32
      %y = arith.addi %x, %left : i32
      memref.store %y, %sum[] : memref<i32, #gpu.address_space<private>>
      %further = arith.addi %distance, %distance : index
      %more = arith.cmpi ult, %further, %size : index
      cf.cond_br %more, ^round(%further : index), ^done
    ^done:
      memref.store %y, %out[%id] : memref<8xi32>
      gpu.return
    }

    // Lane i stays for i rounds, and in each adds up the lanes that are still there.
    gpu.func @leave(%out: memref<8xi32>) kernel {
      %id = gpu.thread_id x
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %none = arith.constant 0 : i32
      %unit = arith.constant 1 : i32
      %total, %other = scf.for %round = %zero to %id step %one iter_args(%a = %none, %b = %unit) -> (i32, i32) {
        %there = gpu.subgroup_reduce add %unit : (i32) -> i32
        %next = arith.addi %a, %there : i32
        scf.yield %next, %a : i32, i32
      }
      %kind = arith.andi %id, %one : index
      %result = scf.index_switch %kind -> i32
      case 1 {
        %turned, %valid = gpu.rotate %total, 2, 8 : i32
        scf.yield %turned : i32
      }
      default {
        scf.yield %other : i32
      }
      memref.store %result, %out[%id] : memref<8xi32>
      gpu.return
    }
  }

  func.func @main() {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %eight = arith.constant 8 : index
    %out = gpu.alloc host_shared () : memref<8xi32>
    gpu.launch_func @device::@scan blocks in (%one, %one, %one) threads in (%eight, %one, %one) args(%out : memref<8xi32>)
    %sums = vector.load %out[%zero] : memref<8xi32>, vector<8xi32>
    // OUTPUT: ( 3, 4, 8, 9, 14, 23, 25, 31 )
    vector.print %sums : vector<8xi32>
    gpu.launch_func @device::@leave blocks in (%one, %one, %one) threads in (%eight, %one, %one) args(%out : memref<8xi32>)
    %counts = vector.load %out[%zero] : memref<8xi32>, vector<8xi32>
    // OUTPUT: ( 1, 18, 7, 25, 18, 28, 25, 7 )
    vector.print %counts : vector<8xi32>
    gpu.dealloc %out : memref<8xi32>
    return
  }
}
