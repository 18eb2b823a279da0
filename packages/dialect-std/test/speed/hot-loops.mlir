// RUN: --inline-small-functions=max-ops=3 --narrow-divisions --outline-hot-loops=call-work=1000

func.func private @square(%x: index) -> index {
  %y = arith.muli %x, %x : index
  return %y : index
}

// A long loop with a short body runs in chunks.
// CHECK-LABEL: func.func @squares(
// CHECK: scf.while
// CHECK: call @squares.loop(
// CHECK-LABEL: func.func private @squares.loop(
// CHECK: scf.for
// CHECK-NEXT: arith.muli
func.func @squares(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %sum = scf.for %i = %c0 to %n step %c3 iter_args(%sum = %c0) -> index {
    %x = func.call @square(%i) : (index) -> index
    %next = arith.addi %sum, %x : index
    scf.yield %next : index
  }
  return %sum : index
}

// Where one iteration is long already, the loop stays and calls the one inside.
// CHECK-LABEL: func.func @nest(
// CHECK: scf.for
// CHECK: call @nest.loop(
// CHECK-LABEL: func.func private @nest.loop(
// CHECK: arith.remui {{.*}} : i32
func.func @nest() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %n = arith.constant 1000 : index
  %sum = scf.for %i = %c0 to %c7 step %c1 iter_args(%outer = %c0) -> index {
    %row = scf.for %j = %i to %n step %c1 iter_args(%sum = %outer) -> index {
      %x = arith.remsi %j, %c7 : index
      %next = arith.addi %sum, %x : index
      scf.yield %next : index
    }
    scf.yield %row : index
  }
  return %sum : index
}

// CHECK-LABEL: func.func @root(
// CHECK: call @root.loop(
func.func @root(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = scf.while (%x = %c1) : (index) -> index {
    %y = arith.muli %x, %x : index
    %more = arith.cmpi ult, %y, %n : index
    scf.condition(%more) %x : index
  } do {
  ^bb0(%x: index):
    %next = arith.addi %x, %c1 : index
    scf.yield %next : index
  }
  return %r : index
}

func.func @main() {
  %n = arith.constant 3001 : index
  %a = call @squares(%n) : (index) -> index
  %b = call @nest() : () -> index
  %c = call @root(%a) : (index) -> index
  vector.print %a : index
  vector.print %b : index
  vector.print %c : index
  // OUTPUT: 3004501500
  // OUTPUT: 20944
  // OUTPUT: 54814
  return
}
