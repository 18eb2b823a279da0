// Neighbouring invocations write parts of one word, and scalars of every small type are arguments.
func.func private @run(%step: i8, %scale: f16, %flip: i1, %shift: bf16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %bytes = memref.alloc() : memref<5xi8>
  %shorts = memref.alloc() : memref<5xi16>
  %halves = memref.alloc() : memref<5xf16>
  %brains = memref.alloc() : memref<5xbf16>
  %flags = memref.alloc() : memref<5xi1>
  gpu.launch blocks(%b, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %ty, %tz) in (%sx = %c5, %sy = %c1, %sz = %c1) {
    %n = arith.index_cast %t : index to i8
    %byte = arith.muli %n, %step : i8
    memref.store %byte, %bytes[%t] : memref<5xi8>
    %three = arith.constant 3 : i8
    %third = arith.divsi %byte, %three : i8
    %short = arith.extsi %third : i8 to i16
    memref.store %short, %shorts[%t] : memref<5xi16>
    %real = arith.sitofp %byte : i8 to f16
    %half = arith.mulf %real, %scale : f16
    memref.store %half, %halves[%t] : memref<5xf16>
    %coarse = arith.sitofp %byte : i8 to bf16
    %brain = arith.addf %coarse, %shift : bf16
    memref.store %brain, %brains[%t] : memref<5xbf16>
    %less = arith.cmpi slt, %byte, %n : i8
    %flag = arith.xori %less, %flip : i1
    memref.store %flag, %flags[%t] : memref<5xi1>
    gpu.terminator
  }
  %0 = vector.load %bytes[%c0] : memref<5xi8>, vector<5xi8>
  // PRINTS: ( 0, -100, 56, -44, 112 )
  vector.print %0 : vector<5xi8>
  %1 = vector.load %shorts[%c0] : memref<5xi16>, vector<5xi16>
  // PRINTS: ( 0, -33, 18, -14, 37 )
  vector.print %1 : vector<5xi16>
  %2 = vector.load %halves[%c0] : memref<5xf16>, vector<5xf16>
  // PRINTS: ( 0, -inf, 56000, -44000, inf )
  vector.print %2 : vector<5xf16>
  %3 = vector.load %brains[%c0] : memref<5xbf16>, vector<5xbf16>
  // PRINTS: ( 0.25, -100, 56.25, -43.75, 112 )
  vector.print %3 : vector<5xbf16>
  %4 = affine.load %flags[1] : memref<5xi1>
  %5 = affine.load %flags[2] : memref<5xi1>
  %6 = vector.from_elements %4, %5 : vector<2xi1>
  // PRINTS: ( 0, 1 )
  vector.print %6 : vector<2xi1>
  return
}
func.func @main() {
  %step = arith.constant -100 : i8
  %scale = arith.constant 1000.0 : f16
  %flip = arith.constant true
  %shift = arith.constant 0.25 : bf16
  call @run(%step, %scale, %flip, %shift) : (i8, f16, i1, bf16) -> ()
  return
}
