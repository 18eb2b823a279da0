// RUN: --inline

// CHECK-NOT: @double
func.func private @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

// CHECK-NOT: @distance
func.func private @distance(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^up, ^down
^up:
  %up = arith.subi %b, %a : i32
  return %up : i32
^down:
  %down = arith.subi %a, %b : i32
  %twice = call @double(%down) : (i32) -> i32
  return %twice : i32
}

// CHECK-LABEL: func.func private @factorial
// CHECK: call @factorial
func.func private @factorial(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %base = arith.cmpi sle, %n, %one : i32
  %result = scf.if %base -> i32 {
    scf.yield %one : i32
  } else {
    %m = arith.subi %n, %one : i32
    %rest = func.call @factorial(%m) : (i32) -> i32
    %product = arith.muli %n, %rest : i32
    scf.yield %product : i32
  }
  return %result : i32
}

func.func private @scratch() {
  %buffer = memref.alloca() : memref<1024xi32>
  %zero = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  memref.store %seven, %buffer[%zero] : memref<1024xi32>
  %x = memref.load %buffer[%zero] : memref<1024xi32>
  vector.print %x : i32
  return
}

// Inside a loop, %n would no longer be an affine symbol.
func.func private @upto(%n: index) {
  affine.for %i = 0 to %n {
    vector.print %i : index
  }
  return
}

// CHECK-LABEL: @main
// CHECK:     call @factorial
// CHECK-NOT: call
// CHECK:     scf.for
// CHECK-NEXT:  call @scratch
// CHECK-NEXT:  call @upto
func.func @main() {
  %four = arith.constant 4 : i32
  %f = call @factorial(%four) : (i32) -> i32
  %d = call @distance(%f, %four) : (i32, i32) -> i32
  // OUTPUT: 40
  vector.print %d : i32
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  // OUTPUT: 7
  // OUTPUT: 7
  // OUTPUT: 0
  scf.for %i = %zero to %two step %one {
    func.call @scratch() : () -> ()
    func.call @upto(%i) : (index) -> ()
  }
  return
}
