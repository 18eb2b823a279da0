// 37 invocations, so the last subgroup is partial at every size.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c30 = arith.constant 30 : index
  %c37 = arith.constant 37 : index
  %out = memref.alloc() : memref<5x37xi32>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %c37, %sy = %c1, %sz = %c1) {
    %n = arith.index_cast %t : index to i32
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %sum = gpu.all_reduce add %n uniform {} : (i32) -> i32
    memref.store %sum, %out[%c0, %t] : memref<5x37xi32>
    %next, %valid = gpu.shuffle down %n, %one, %width : i32
    %none = arith.constant -1 : i32
    %shifted = arith.select %valid, %next, %none : i32
    memref.store %shifted, %out[%c1, %t] : memref<5x37xi32>
    %four = gpu.subgroup_reduce add %n cluster(size = 4) : (i32) -> i32
    memref.store %four, %out[%c2, %t] : memref<5x37xi32>
    %first = gpu.subgroup_broadcast %n, first_active_lane : i32
    memref.store %first, %out[%c3, %t] : memref<5x37xi32>
    %real = arith.sitofp %n : i32 to f32
    %most = gpu.all_reduce %real uniform {
    ^bb0(%x: f32, %y: f32):
      %larger = arith.maxnumf %x, %y : f32
      "gpu.yield"(%larger) : (f32) -> ()
    } : (f32) -> f32
    %whole = arith.fptosi %most : f32 to i32
    memref.store %whole, %out[%c4, %t] : memref<5x37xi32>
    gpu.terminator
  }
  // PRINTS: ( 666, 666, 666, 666, 666, 666, 666 )
  // PRINTS: ( 31, -1, 33, 34, 35, 36, -1 )
  // PRINTS: ( 118, 118, 134, 134, 134, 134, 36 )
  // PRINTS: ( 0, 0, 32, 32, 32, 32, 32 )
  // PRINTS: ( 36, 36, 36, 36, 36, 36, 36 )
  affine.for %row = 0 to 5 {
    %last = vector.load %out[%row, %c30] : memref<5x37xi32>, vector<7xi32>
    vector.print %last : vector<7xi32>
  }
  return
}
