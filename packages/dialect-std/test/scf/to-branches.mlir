// RUN: --convert-scf-to-cf

// CHECK-LABEL: func.func @collatz
// CHECK-NOT: scf.
// CHECK: cf.switch
// CHECK-NOT: scf.
// CHECK: arith.cmpi ult
// CHECK-NOT: scf.
func.func @collatz(%start: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r:2 = scf.while (%x = %start, %steps = %c0) : (index, index) -> (index, index) {
    %more = arith.cmpi ne, %x, %c1 : index
    scf.condition(%more) %x, %steps : index, index
  } do {
  ^bb0(%x: index, %steps: index):
    %parity = arith.remui %x, %c2 : index
    %next = scf.index_switch %parity -> index
    case 0 {
      %half = arith.divui %x, %c2 : index
      scf.yield %half : index
    }
    default {
      %triple = arith.muli %x, %c3 : index
      %odd = arith.addi %triple, %c1 : index
      scf.yield %odd : index
    }
    %counted = arith.addi %steps, %c1 : index
    scf.yield %next, %counted : index, index
  }
  return %r#1 : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c27 = arith.constant 27 : index
  %steps = call @collatz(%c27) : (index) -> index
  vector.print %steps : index
  // OUTPUT: 111

  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  %step = arith.constant 50 : i8
  scf.for unsigned %i = %from to %to step %step : i8 {
    %x = scf.execute_region -> i8 {
      %first = arith.cmpi eq, %i, %from : i8
      cf.cond_br %first, ^first, ^later
    ^first:
      scf.yield %step : i8
    ^later:
      scf.yield %i : i8
    }
    vector.print %x : i8
  }
  // OUTPUT: 50
  // OUTPUT: -106

  %sum = scf.parallel (%i, %j) = (%c0, %c1) to (%c3, %c3) step (%c1, %c1) init (%c27) -> index {
    %x = arith.muli %i, %j : index
    scf.reduce(%x : index) {
    ^bb0(%a: index, %b: index):
      %c = arith.addi %a, %b : index
      scf.reduce.return %c : index
    }
  }
  vector.print %sum : index
  // OUTPUT: 36
  return
}
