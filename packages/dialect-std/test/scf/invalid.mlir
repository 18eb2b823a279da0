// RUN: --split-input-file --verify-diagnostics

func.func @yielded(%n: index, %x: f32) {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    // expected-error @below {{passes (index) to region #0 of 'scf.for', which takes (f32)}}
    scf.yield %i : index
  }
  return
}

// -----

func.func @otherwise(%c: i1) {
  // expected-error @below {{has results, so it needs an else region}}
  %r = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @combining() {
  scf.forall (%i) in (4) {
    // expected-error @below {{holds only ops that write a part of a shared output, not 'arith.constant'}}
    scf.forall.in_parallel {
      %x = arith.constant 1 : index
    }
  }
  return
}
