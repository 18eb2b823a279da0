// RUN: --affine-expand-index-ops
// CHECK: affine.for
// CHECK-NOT: linearize_index
// CHECK: arith.shrsi
// CHECK-NOT: linearize_index
func.func @main() {
  affine.for %i = 13 to 15 {
    %row, %column = affine.delinearize_index %i into (8, 4) : index, index
    %transposed = affine.linearize_index [%column, %row] by (4, 8) : index
    vector.print %transposed : index
  }
  // OUTPUT: 11
  // OUTPUT: 19
  return
}
