memref.global "private" @count : memref<i32> = dense<0>
memref.global "private" @largest : memref<f32> = dense<0.0>
memref.global "private" @product : memref<i8> = dense<1>
memref.global "private" @halves : memref<2xf16> = dense<1.0>
memref.global "private" @total : memref<f64> = dense<0.0>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100001 : index
  %one = arith.constant 1 : i32
  %minus = arith.constant -1 : i8
  %count = memref.get_global @count : memref<i32>
  %largest = memref.get_global @largest : memref<f32>
  %product = memref.get_global @product : memref<i8>
  %total = memref.get_global @total : memref<f64>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %ticket = memref.atomic_rmw addi %one, %count[] : (i32, memref<i32>) -> i32
    %x = arith.sitofp %ticket : i32 to f32
    memref.atomic_rmw maximumf %x, %largest[] : (f32, memref<f32>) -> f32
    memref.atomic_rmw muli %minus, %product[] : (i8, memref<i8>) -> i8
    memref.generic_atomic_rmw %total[] : memref<f64> {
    ^bb0(%old: f64):
      %half = arith.constant 0.5 : f64
      %new = arith.addf %old, %half : f64
      memref.atomic_yield %new : f64
    }
  }
  %a = memref.load %count[] : memref<i32>
  %b = memref.load %largest[] : memref<f32>
  %c = memref.load %product[] : memref<i8>
  %d = memref.load %total[] : memref<f64>
  vector.print %a : i32
  vector.print %b : f32
  vector.print %c : i8
  vector.print %d : f64
  // OUTPUT: 100001
  // OUTPUT: 100000
  // OUTPUT: -1
  // OUTPUT: 50000.5

  %halves = memref.get_global @halves : memref<2xf16>
  %quarter = arith.constant 0.25 : f16
  %was = memref.atomic_rmw addf %quarter, %halves[%c1] : (f16, memref<2xf16>) -> f16
  %is = memref.load %halves[%c1] : memref<2xf16>
  vector.print %was : f16
  vector.print %is : f16
  // OUTPUT: 1
  // OUTPUT: 1.25
  return
}
