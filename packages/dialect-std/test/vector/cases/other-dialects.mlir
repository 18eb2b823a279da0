// Vectors that are not native, in the ops of other dialects.

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %m = memref.alloc() : memref<9xf32>
  scf.for %i = %c0 to %c9 step %c1 {
    %a = arith.index_cast %i : index to i32
    %f = arith.sitofp %a : i32 to f32
    memref.store %f, %m[%i] : memref<9xf32>
  }
  %v = vector.load %m[%c0] : memref<9xf32>, vector<9xf32>
  %s = vector.shape_cast %v : vector<9xf32> to vector<3x3xf32>
  %e = math.exp %s : vector<3x3xf32>
  // OUTPUT: ( ( 1, 2.71828, 7.38906 ), ( 20.0855, 54.5981, 148.413 ), ( 403.429, 1096.63, 2980.96 ) )
  vector.print %e : vector<3x3xf32>
  %h = arith.truncf %s : vector<3x3xf32> to vector<3x3xf16>
  %hh = arith.mulf %h, %h : vector<3x3xf16>
  // OUTPUT: ( ( 0, 1, 4 ), ( 9, 16, 25 ), ( 36, 49, 64 ) )
  vector.print %hh : vector<3x3xf16>
  %i = arith.fptosi %v : vector<9xf32> to vector<9xi32>
  %n = arith.trunci %i : vector<9xi32> to vector<9xi4>
  %nn = arith.muli %n, %n : vector<9xi4>
  // OUTPUT: ( 0, 1, 4, -7, 0, -7, 4, 1, 0 )
  vector.print %nn : vector<9xi4>
  %k = arith.constant dense<-3> : vector<9xi32>
  %sum, %o = arith.addui_extended %i, %k : vector<9xi32>, vector<9xi1>
  // OUTPUT: ( 0, 0, 0, 1, 1, 1, 1, 1, 1 )
  vector.print %o : vector<9xi1>
  %lo, %hi = arith.mulsi_extended %i, %k : vector<9xi32>
  // OUTPUT: ( 0, -1, -1, -1, -1, -1, -1, -1, -1 )
  vector.print %hi : vector<9xi32>
  %q = arith.ceildivsi %i, %k : vector<9xi32>
  // OUTPUT: ( 0, 0, 0, -1, -1, -1, -2, -2, -2 )
  vector.print %q : vector<9xi32>
  %x = arith.index_cast %i : vector<9xi32> to vector<9xindex>
  // OUTPUT: ( 0, 1, 2, 3, 4, 5, 6, 7, 8 )
  vector.print %x : vector<9xindex>
  %r = vector.reduction <add>, %o : vector<9xi1> into i1
  // OUTPUT: 0
  vector.print %r : i1
  %r2 = vector.reduction <minsi>, %o : vector<9xi1> into i1
  // OUTPUT: 1
  vector.print %r2 : i1
  %o8 = vector.extract_strided_slice %o {offsets=[1],sizes=[8],strides=[1]} : vector<9xi1> to vector<8xi1>
  %by = vector.bitcast %o8 : vector<8xi1> to vector<1xi8>
  // OUTPUT: ( -4 )
  vector.print %by : vector<1xi8>
  %mb = memref.alloca() : memref<vector<9xi1>>
  memref.store %o, %mb[] : memref<vector<9xi1>>
  %o2 = memref.load %mb[] : memref<vector<9xi1>>
  %ext = arith.extui %o2 : vector<9xi1> to vector<9xi64>
  // OUTPUT: ( 0, 0, 0, 1, 1, 1, 1, 1, 1 )
  vector.print %ext : vector<9xi64>
  %w:2 = scf.while (%a = %v, %j = %c0) : (vector<9xf32>, index) -> (vector<9xf32>, index) {
    %c = arith.cmpi slt, %j, %c9 : index
    scf.condition(%c) %a, %j : vector<9xf32>, index
  } do {
  ^b(%a: vector<9xf32>, %j: index):
    %t = vector.fma %a, %v, %v : vector<9xf32>
    %cc = arith.cmpi eq, %j, %c1 : index
    %u = arith.select %cc, %a, %t : vector<9xf32>
    %j1 = arith.addi %j, %c1 : index
    scf.yield %u, %j1 : vector<9xf32>, index
  }
  // OUTPUT: ( 0, 9, 1022, 29523, 349524, 2.4414e+06, 1.20932e+07, 4.70792e+07, 1.53392e+08 )
  vector.print %w#0 : vector<9xf32>
  %p = scf.parallel (%j) = (%c0) to (%c9) step (%c1) init (%i) -> vector<9xi32> {
    scf.reduce(%k : vector<9xi32>) {
    ^b(%a: vector<9xi32>, %b: vector<9xi32>):
      %z = arith.addi %a, %b : vector<9xi32>
      scf.reduce.return %z : vector<9xi32>
    }
  }
  // OUTPUT: ( -27, -26, -25, -24, -23, -22, -21, -20, -19 )
  vector.print %p : vector<9xi32>
  %po = ub.poison : vector<2x9xf32>
  %p1 = vector.insert %v, %po[0] : vector<9xf32> into vector<2x9xf32>
  %p2 = vector.extract %p1[0, 3] : f32 from vector<2x9xf32>
  // OUTPUT: 3
  vector.print %p2 : f32
  %z = vector.transfer_read %m[%c1], %p2 : memref<9xf32>, vector<f32>
  vector.transfer_write %z, %m[%c0] : vector<f32>, memref<9xf32>
  %zz = arith.addf %z, %z : vector<f32>
  // OUTPUT: ( 2 )
  vector.print %zz : vector<f32>
  %el:9 = vector.to_elements %v : vector<9xf32>
  %fe = vector.from_elements %el#8, %el#1, %el#2, %el#0 : vector<2x2xf32>
  // OUTPUT: ( ( 8, 1 ), ( 2, 0 ) )
  vector.print %fe : vector<2x2xf32>
  return
}
