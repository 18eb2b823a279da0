// RUN: --canonicalize

// CHECK-LABEL: func.func @choose
// CHECK-NEXT: %[[X:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %[[X]]
func.func @choose(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %c, ^hop(%x : i32), ^end(%y : i32)
^hop(%v: i32):
  cf.br ^end(%v : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @cases
// CHECK: cf.switch %arg0 : i8, [
// CHECK-NEXT: default: ^bb1,
// CHECK-NEXT: 255: ^bb2
// CHECK-NEXT: ]
func.func @cases(%x: i8) -> i8 {
  %two = arith.constant 2 : i8
  cf.switch %two : i8, [default: ^other, 2: ^test]
^test:
  cf.switch %x : i8, [default: ^other, 1: ^other, -1: ^negative]
^other:
  return %x : i8
^negative:
  return %two : i8
}

// CHECK-LABEL: func.func @forever
// CHECK: cf.br
func.func @forever(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

func.func @main() {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i32
  %minus = arith.constant -1 : i8
  %x = call @choose(%false, %one, %five) : (i1, i32, i32) -> i32
  %y = call @cases(%minus) : (i8) -> i8
  vector.print %x : i32
  vector.print %y : i8
  // OUTPUT: 5
  // OUTPUT: 2
  return
}
