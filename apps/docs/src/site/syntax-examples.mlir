// A use of each op whose syntax is code and not a format. The op reference prints the first one of each.
#list = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

func.func @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

llvm.mlir.global internal constant @greeting("hello\00")

func.func @control(%f: (i32) -> i32, %x: i32, %c: i1, %lo: index, %hi: index, %step: index, %m: memref<?xi32>) {
  %called = func.call_indirect %f(%x) : (i32) -> i32
  %once = scf.execute_region -> i32 {
    scf.yield %x : i32
  }
  %sum = scf.for %i = %lo to %hi step %step iter_args(%s = %x) -> i32 {
    %next = arith.addi %s, %s : i32
    scf.yield %next : i32
  }
  scf.forall (%i) in (%hi) {
    memref.store %x, %m[%i] : memref<?xi32>
  }
  %either = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %sum : i32
  }
  %chosen = scf.index_switch %lo -> i32
  case 2 {
    scf.yield %x : i32
  }
  default {
    scf.yield %sum : i32
  }
  scf.parallel (%i) = (%lo) to (%hi) step (%step) {
    memref.store %x, %m[%i] : memref<?xi32>
  }
  %last = scf.while (%i = %lo) : (index) -> index {
    %more = arith.cmpi slt, %i, %hi : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.addi %i, %step : index
    scf.yield %next : index
  }
  cf.switch %x : i32, [default: ^other, 1: ^one]
^one:
  return
^other:
  return
}

func.func @buffers(%a: memref<8x4xf32>, %near: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
  memref.alloca_scope {
    %scratch = memref.alloca() : memref<4xf32>
  }
  memref.dma_start %a[%i, %i], %near[%i], %n, %tag[%i] : memref<8x4xf32>, memref<8xf32, 1>, memref<1xi32>
  %old = memref.generic_atomic_rmw %a[%i, %i] : memref<8x4xf32> {
  ^bb0(%x: f32):
    %y = arith.mulf %x, %x : f32
    memref.atomic_yield %y : f32
  }
  memref.prefetch %a[%i, %i], read, locality<3>, data : memref<8x4xf32>
  %turned = memref.transpose %a (i, j) -> (j, i) : memref<8x4xf32> to memref<4x8xf32, strided<[1, 4]>>
  return
}

func.func @vectors(%v: vector<4xf32>, %x: f32, %mask: vector<4xi1>, %m: memref<?xf32>, %i: index) {
  %dot = vector.contract {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]
  } %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  %some = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %outer = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
  %read = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  vector.transfer_write %v, %m[%i], %mask : vector<4xf32>, memref<?xf32>
  return
}

func.func @affine(%m: memref<?xf32>, %near: memref<8xf32, 1>, %tag: memref<1xi32>, %k: index, %n: index, %x: f32) {
  %next = affine.apply affine_map<(i)[n] -> (i * 2 + n)>(%k)[%n]
  affine.dma_start %m[%k], %near[0], %tag[0], %n : memref<?xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  %flat = affine.linearize_index [%k, %n] by (4, 8) : index
  %loaded = affine.load %m[%k + 1] : memref<?xf32>
  affine.store %x, %m[%k * 2] : memref<?xf32>
  %least = affine.min affine_map<(i)[n] -> (32, n - i)>(%k)[%n]
  %most = affine.max affine_map<(i) -> (0, i - 1)>(%k)
  affine.prefetch %m[%k + 8], read, locality<3>, data : memref<?xf32>
  %v = affine.vector_load %m[%k] : memref<?xf32>, vector<4xf32>
  affine.vector_store %v, %m[%k + 4] : memref<?xf32>, vector<4xf32>
  affine.for %i = 0 to %n step 2 {
    affine.store %x, %m[%i] : memref<?xf32>
  }
  affine.if affine_set<(i)[n] : (n - i - 1 >= 0)>(%k)[%n] {
    affine.store %x, %m[%k] : memref<?xf32>
  }
  affine.parallel (%i) = (0) to (symbol(%n)) {
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}

func.func @tensors(%a: tensor<4x4xf32>, %v: tensor<4xf32>, %batch: tensor<2x4x4xf32>, %x: f32, %n: index) {
  %new = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %0 = linalg.batch_matmul ins(%batch, %batch : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%batch : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %1 = linalg.batch_reduce_matmul ins(%batch, %batch : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = linalg.add ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %3 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<4x4xf32>) dimensions = [0]
  %4 = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]
    ins(%a, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %5 = linalg.copy ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %6 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %7 = linalg.fill ins(%x : f32) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %8 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  %9 = linalg.map { math.sqrt } ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>)
  %10 = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  %11 = linalg.reduce { arith.addf } ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [1]
  %12 = linalg.transpose ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) permutation = [1, 0]
  return
}

func.func @sparse(%t: tensor<8xf32, #list>, %zero: index) {
  %space = sparse_tensor.extract_iteration_space %t lvls = 0 : tensor<8xf32, #list> -> !sparse_tensor.iter_space<#list, lvls = 0>
  %last = sparse_tensor.iterate %it in %space at(%i) iter_args(%seen = %zero) : !sparse_tensor.iter_space<#list, lvls = 0> -> index {
    sparse_tensor.yield %i : index
  }
  %both = sparse_tensor.coiterate (%space, %space) at(%i) iter_args(%seen = %zero)
      : (!sparse_tensor.iter_space<#list, lvls = 0>, !sparse_tensor.iter_space<#list, lvls = 0>) -> index
  case %a, %b {
    sparse_tensor.yield %i : index
  }
  return
}

gpu.module @kernels {
  gpu.func @nothing(%m: memref<?xf32>) workgroup(%shared: memref<32xf32, #gpu.address_space<workgroup>>) kernel {
    gpu.return
  }
}

func.func @gpu(%one: index, %n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %one, %sz = %one) {
    gpu.terminator
  }
  gpu.warp_execute_on_lane_0(%n)[32] {
    gpu.printf "once\n"
  }
  return
}

fir.global internal @count : i32 {
  %zero = arith.constant 0 : i32
  fir.has_value %zero : i32
}

func.func @fir(%x: i32, %n: index, %c: i1, %point: !fir.ref<!fir.type<point{x:f32}>>, %any: !fir.class<none>) {
  %heap = fir.allocmem !fir.array<?xf32>, %n
  %local = fir.alloca i32 {bindc_name = "i"}
  %twice = fir.call @twice(%x) : (i32) -> i32
  %member = fir.coordinate_of %point, x : (!fir.ref<!fir.type<point{x:f32}>>) -> !fir.ref<f32>
  %field = fir.field_index x, !fir.type<point{x:f32}>
  %text = fir.string_lit "hello"(5) : !fir.char<1,5>
  %type = fir.type_desc !fir.type<point{x:f32}>
  fir.do_loop %i = %n to %n step %n {
    fir.store %x to %local : !fir.ref<i32>
  }
  fir.do_concurrent {
    fir.do_concurrent.loop (%i) = (%n) to (%n) step (%n) {
      fir.store %x to %local : !fir.ref<i32>
    }
  }
  fir.if %c {
    fir.store %x to %local : !fir.ref<i32>
  }
  %ok = fir.iterate_while (%i = %n to %n step %n) and (%more = %c) {
    fir.result %more : i1
  }
  fir.select %x : i32 [1, ^case, unit, ^end]
^case:
  fir.select_case %x : i32 [#fir.point, %twice, ^rank, unit, ^end]
^rank:
  fir.select_rank %x : i32 [1, ^type, unit, ^end]
^type:
  fir.select_type %any : !fir.class<none> [#fir.type_is<i32>, ^end, unit, ^end]
^end:
  return
}
