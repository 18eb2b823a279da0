// A loop with two entries, a loop around barriers that only the data ends, and a name that is no identifier.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    func.func @steps(%n: i32) -> i32 {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %ten = arith.constant 10 : i32
      %odd = arith.trunci %n : i32 to i1
      cf.cond_br %odd, ^small(%n, %zero : i32, i32), ^large(%n, %zero : i32, i32)
    ^small(%a: i32, %s: i32):
      %a1 = arith.subi %a, %one : i32
      %s1 = arith.addi %s, %one : i32
      cf.br ^large(%a1, %s1 : i32, i32)
    ^large(%c: i32, %u: i32):
      %c1 = arith.subi %c, %one : i32
      %u1 = arith.addi %u, %ten : i32
      %more = arith.cmpi sgt, %c1, %zero : i32
      cf.cond_br %more, ^small(%c1, %u1 : i32, i32), ^done
    ^done:
      return %u1 : i32
    }
    gpu.func @"fn */ }\0A__é"(%out: memref<6xi32>) kernel {
      %t = gpu.thread_id x
      %n = arith.index_cast %t : index to i32
      %zero = arith.constant 0 : i32
      %two = arith.constant 2 : i32
      %steps = func.call @steps(%n) : (i32) -> i32
      %halved = scf.while (%x = %steps) : (i32) -> i32 {
        %most = gpu.all_reduce maxsi %x {} : (i32) -> i32
        %limit = arith.constant 12 : i32
        %more = arith.cmpi sgt, %most, %limit : i32
        scf.condition(%more) %x : i32
      } do {
      ^bb0(%x: i32):
        %y = arith.divsi %x, %two : i32
        scf.yield %y : i32
      }
      %hundred = arith.constant 100 : i32
      %high = arith.muli %steps, %hundred : i32
      %both = arith.addi %high, %halved : i32
      memref.store %both, %out[%t] : memref<6xi32>
      gpu.return
    }
  }
  func.func @main() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %out = memref.alloc() : memref<6xi32>
    gpu.launch_func @kernels::@"fn */ }\0A__é" blocks in (%c1, %c1, %c1) threads in (%c6, %c1, %c1) args(%out : memref<6xi32>)
    %all = vector.load %out[%c0] : memref<6xi32>, vector<6xi32>
    // PRINTS: ( 1002, 1102, 2105, 2205, 3208, 3308 )
    vector.print %all : vector<6xi32>
    return
  }
}
