// RUN: --lower-affine
// CHECK-NOT: affine.
// CHECK: scf.for
// CHECK-NOT: affine.
// CHECK: scf.parallel
// CHECK: scf.reduce
// CHECK-NOT: affine.
func.func @main() {
  %c3 = arith.constant 3 : index
  // Quotients round down or up on both sides of zero, and remainders are never negative.
  affine.for %i = -7 to 8 step 7 {
    %a = affine.apply affine_map<(d0) -> (d0 floordiv 3)>(%i)
    %b = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%i)
    %c = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%i)[%c3]
    %d:2 = affine.delinearize_index %i into (4) : index, index
    %all = vector.from_elements %a, %b, %c, %d#0, %d#1 : vector<5xindex>
    %signed = arith.index_cast %all : vector<5xindex> to vector<5xi64>
    vector.print %signed : vector<5xi64>
  }
  // OUTPUT: ( -3, -1, 2, -2, 1 )
  // OUTPUT: ( 0, 0, 0, 0, 0 )
  // OUTPUT: ( 2, 2, 1, 1, 3 )
  %sum = affine.parallel (%i, %j) = (1, 0) to (4, 2) reduce ("addi") -> i32 {
    %k = affine.linearize_index [%j, %i] by (10) : index
    %x = arith.index_cast %k : index to i32
    affine.yield %x : i32
  }
  vector.print %sum : i32
  // OUTPUT: 42
  return
}
