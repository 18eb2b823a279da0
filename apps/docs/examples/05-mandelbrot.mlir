// TITLE: The Mandelbrot set (scf, complex)
// RUN: --lower-complex --canonicalize --convert-scf-to-cf
// CHECK: cf.cond_br
// OUTPUT: .................................#........
// OUTPUT: ..........................................
// OUTPUT: .............................####.........
// OUTPUT: ..............................###.........
// OUTPUT: ........................#.##########......
// OUTPUT: ........................###############...
// OUTPUT: ......................#################...
// OUTPUT: ...............#.....###################..
// OUTPUT: .............#####..#####################.
// OUTPUT: ...........#############################..
// OUTPUT: ######################################....
// OUTPUT: ...........#############################..
// OUTPUT: .............#####..#####################.
// OUTPUT: ...............#.....###################..
// OUTPUT: ......................#################...
// OUTPUT: ........................###############...
// OUTPUT: ........................#.##########......
// OUTPUT: ..............................###.........
// OUTPUT: .............................####.........
// OUTPUT: ..........................................
// OUTPUT: .................................#........
func.func private @stays(%c: complex<f64>) -> i1 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %limit = arith.constant 100 : i32
  %two = arith.constant 2.0 : f64
  %last:2 = scf.while (%z = %c, %n = %c0) : (complex<f64>, i32) -> (complex<f64>, i32) {
    %size = complex.abs %z : complex<f64>
    %near = arith.cmpf ole, %size, %two : f64
    %early = arith.cmpi slt, %n, %limit : i32
    %more = arith.andi %near, %early : i1
    scf.condition(%more) %z, %n : complex<f64>, i32
  } do {
  ^bb0(%z: complex<f64>, %n: i32):
    %square = complex.mul %z, %z : complex<f64>
    %next = complex.add %square, %c : complex<f64>
    %m = arith.addi %n, %c1 : i32
    scf.yield %next, %m : complex<f64>, i32
  }
  %stays = arith.cmpi eq, %last#1, %limit : i32
  return %stays : i1
}

func.func @main() {
  %one = arith.constant 1 : i32
  %top = arith.constant -10 : i32
  %bottom = arith.constant 11 : i32
  %left = arith.constant -33 : i32
  %right = arith.constant 9 : i32
  %dx = arith.constant 0.055 : f64
  %dy = arith.constant 0.1 : f64
  scf.for %row = %top to %bottom step %one : i32 {
    scf.for %column = %left to %right step %one : i32 {
      %x = arith.sitofp %column : i32 to f64
      %y = arith.sitofp %row : i32 to f64
      %re = arith.mulf %x, %dx : f64
      %im = arith.mulf %y, %dy : f64
      %c = complex.create %re, %im : complex<f64>
      %inside = func.call @stays(%c) : (complex<f64>) -> i1
      scf.if %inside {
        vector.print str "#"
      } else {
        vector.print str "."
      }
    }
    vector.print str "\n"
  }
  return
}
