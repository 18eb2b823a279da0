// RUN: --canonicalize --mlir-print-local-scope
// CHECK-LABEL: @compose
// CHECK-NEXT: affine.for %[[I:.*]] = 0 to min affine_map<()[s0] -> (s0, 6)>()[%arg1] {
// CHECK-NEXT: affine.store %[[I]], %arg0[%[[I]] * 2 + symbol(%arg1) + 6]
func.func @compose(%m: memref<?xindex>, %n: index) {
  %c3 = arith.constant 3 : index
  %end = affine.min affine_map<(d0)[s0] -> (d0, s0 * 2, d0 + 1)>(%n)[%c3]
  affine.for %i = 0 to %end {
    %a = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %c3)
    %b = affine.apply affine_map<(d0, d1) -> (d0 * 2 + d1)>(%a, %n)
    affine.if affine_set<(d0) : (d0 - 3 == 0)>(%c3) {
      affine.store %i, %m[%b] : memref<?xindex>
    }
  }
  return
}

// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0, %arg0, %arg1
func.func @identities(%x: index, %y: index) -> (index, index, index) {
  %a = affine.apply affine_map<(d0) -> (d0 mod 4 + (d0 floordiv 4) * 4)>(%x)
  %d:2 = affine.delinearize_index %x into (4, 8) : index, index
  %b = affine.linearize_index [%d#0, %d#1] by (4, 8) : index
  %c = affine.for %i = 5 to 5 iter_args(%s = %y) -> index {
    affine.yield %i : index
  }
  return %a, %b, %c : index, index, index
}
