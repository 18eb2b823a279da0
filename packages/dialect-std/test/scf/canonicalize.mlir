// RUN: --canonicalize

// CHECK-LABEL: func.func @carried
// CHECK: %[[SUM:.*]] = scf.for {{.*}} -> (index) {
// CHECK: return %[[SUM]], %arg0, %[[SUM]]
func.func @carried(%n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0, %same = %n, %twin = %c0, %idle = %c1) -> (index, index, index, index) {
    %next = arith.addi %twin, %same : index
    scf.yield %next, %same, %next, %i : index, index, index, index
  }
  return %r#0, %r#1, %r#2 : index, index, index
}

// CHECK-LABEL: func.func @halve
// CHECK: scf.while (%{{.*}} = %arg0) : (index) -> index {
func.func @halve(%n: index, %limit: index) -> (index, index) {
  %c2 = arith.constant 2 : index
  %r:3 = scf.while (%x = %n, %bound = %limit) : (index, index) -> (index, index, index) {
    %more = arith.cmpi ugt, %x, %bound : index
    scf.condition(%more) %x, %bound, %x : index, index, index
  } do {
  ^bb0(%x: index, %bound: index, %again: index):
    %half = arith.divui %again, %c2 : index
    scf.yield %half, %bound : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: func.func @branches
// CHECK: %[[BOTH:.*]] = arith.andi %arg0, %arg1
// CHECK-NEXT: scf.if %[[BOTH]] {
// CHECK-NEXT: vector.print %true
// CHECK-NEXT: }
// CHECK-NEXT: arith.select %arg1, %arg2, %c2
// CHECK-NEXT: return
func.func @branches(%a: i1, %b: i1, %x: index) -> index {
  %c2 = arith.constant 2 : index
  scf.if %a {
    scf.if %b {
      vector.print %a : i1
    }
  } else {
  }
  %y = scf.index_switch %c2 -> index
  case 2 {
    %y = scf.if %b -> index {
      scf.yield %x : index
    } else {
      scf.yield %c2 : index
    }
    scf.yield %y : index
  }
  default {
    scf.yield %c2 : index
  }
  return %y : index
}

// CHECK-LABEL: func.func @grids
// CHECK: scf.parallel (%{{.*}}, %{{.*}}) = (%c0, %c0) to (%arg0, %c2)
// CHECK-NOT: scf.parallel
// CHECK: scf.forall (%{{.*}}) in (2)
func.func @grids(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%once, %i) = (%c1, %c0) to (%c2, %n) step (%c1, %c1) {
    scf.parallel (%j) = (%c0) to (%c2) step (%c1) {
      %k = arith.addi %once, %j : index
      vector.print %k : index
    }
  }
  scf.forall (%i, %j) in (%c2, 1) {
    vector.print %i : index
  }
  return
}

func.func @main() {
  %true = arith.constant true
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %r:3 = call @carried(%c5) : (index) -> (index, index, index)
  %h:2 = call @halve(%r#2, %c5) : (index, index) -> (index, index)
  %y = call @branches(%true, %true, %h#0) : (i1, i1, index) -> index
  vector.print %y : index
  // OUTPUT: 1
  // OUTPUT: 3
  call @grids(%c1) : (index) -> ()
  // OUTPUT: 1
  // OUTPUT: 2
  // OUTPUT: 0
  // OUTPUT: 1
  return
}
