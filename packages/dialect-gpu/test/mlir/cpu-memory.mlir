// Asynchronous copies, and dynamic shared memory that each workgroup has to itself.
func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  %bytes = arith.constant 16 : i32
  %half = arith.constant 0.5 : f32
  %host = memref.alloc() : memref<8xf32>
  %start = gpu.wait async
  %device, %allocated = gpu.alloc async [%start] () : memref<8xf32>
  %filled = gpu.memset async [%allocated] %device, %half : memref<8xf32>, f32
  %ran = gpu.launch async [%filled] blocks(%bx, %by, %bz) in (%gx = %two, %gy = %one, %gz = %one)
                    threads(%tx, %ty, %tz) in (%sx = %four, %sy = %one, %sz = %one) dynamic_shared_memory_size %bytes {
    %shared = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %cells = memref.view %shared[%zero][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<4xf32, #gpu.address_space<workgroup>>
    %id = gpu.global_id x
    %whole = arith.index_cast %id : index to i32
    %real = arith.sitofp %whole : i32 to f32
    affine.store %real, %cells[3 - %tx] : memref<4xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %mirrored = memref.load %cells[%tx] : memref<4xf32, #gpu.address_space<workgroup>>
    %old = memref.load %device[%id] : memref<8xf32>
    %new = arith.addf %old, %mirrored : f32
    memref.store %new, %device[%id] : memref<8xf32>
    gpu.terminator
  }
  %copied = gpu.memcpy async [%ran] %host, %device : memref<8xf32>, memref<8xf32>
  %freed = gpu.dealloc async [%copied] %device : memref<8xf32>
  gpu.wait [%freed]
  %all = vector.load %host[%zero] : memref<8xf32>, vector<8xf32>
  // OUTPUT: ( 3.5, 2.5, 1.5, 0.5, 7.5, 6.5, 5.5, 4.5 )
  vector.print %all : vector<8xf32>

  %minus = arith.constant -2 : i8
  %big = arith.constant 12345678901 : i64
  %tie = arith.constant 2.5 : f64
  %small = arith.constant 0.00001234 : f32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one) threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {
    // OUTPUT: [  -2|-2  |-002|fffffffe|12345678901|100%|2|+2.50e+00|2.5|1.234E-05]
    gpu.printf "[%4d|%-4d|%04d|%x|%lld|100%%|%.0f|%+.2e|%g|%G]\n", %minus, %minus, %minus, %minus, %big, %tie, %tie, %tie, %small : i8, i8, i8, i8, i64, f64, f64, f64, f32
    gpu.terminator
  }
  return
}
