// RUN: --gpu-lower-all-reduce=subgroup-size=8

module attributes {gpu.container_module} {
  gpu.module @device {
    // A function without attributions keeps its buffer in a global.
    // CHECK: memref.global "private" @reduction : memref<129xf32, #gpu.address_space<workgroup>>
    // CHECK-LABEL: func.func @largest
    // CHECK-NOT: gpu.all_reduce
    func.func @largest(%x: f32) -> (f32, f32) {
      %number = gpu.all_reduce maxnumf %x uniform {} : (f32) -> f32
      %any = gpu.all_reduce maximumf %x uniform {} : (f32) -> f32
      return %number, %any : f32, f32
    }

    // CHECK-LABEL: gpu.func @kernel
    // CHECK-SAME:    workgroup(%{{.*}} : memref<4xi32, #gpu.address_space<workgroup>>,
    // CHECK-SAME:    gpu.subgroup_size = 8
    // CHECK-COUNT-3: gpu.shuffle xor
    // CHECK:         gpu.barrier
    // CHECK-COUNT-2: gpu.shuffle xor
    // CHECK:         gpu.barrier
    // CHECK-NOT:     gpu.all_reduce
    gpu.func @kernel() kernel attributes {known_block_size = array<i32: 7, 3, 1>} {
      %id = gpu.thread_id x
      %row = gpu.thread_id y
      %x = arith.index_cast %id : index to i32
      %three = arith.constant 3 : i32
      %signed = arith.subi %x, %three : i32
      %unsigned = gpu.all_reduce maxui %signed uniform {} : (i32) -> i32
      %least = gpu.all_reduce %signed {
      ^bb0(%a: i32, %b: i32):
        %less = arith.cmpi slt, %a, %b : i32
        cf.cond_br %less, ^left, ^right
      ^left:
        gpu.yield %a : i32
      ^right:
        gpu.yield %b : i32
      } : (i32) -> i32
      %real = arith.sitofp %signed : i32 to f32
      %root = math.sqrt %real : f32
      %number, %any = func.call @largest(%root) : (f32) -> (f32, f32)
      %isNaN = arith.cmpf uno, %any, %any : f32
      %place = arith.muli %id, %row : index
      %twelve = arith.constant 12 : index
      %last = arith.cmpi eq, %place, %twelve : index
      scf.if %last {
        // OUTPUT: -1 -3 1.732 1
        gpu.printf "%d %d %.3f %d\n", %unsigned, %least, %number, %isNaN : i32, i32, f32, i1
      }
      gpu.return
    }
  }

  func.func @main() {
    %one = arith.constant 1 : index
    %three = arith.constant 3 : index
    %seven = arith.constant 7 : index
    gpu.launch_func @device::@kernel blocks in (%one, %one, %one) threads in (%seven, %three, %one)
    return
  }
}
