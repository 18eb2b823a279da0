// RUN: --sparse-tensor-codegen
// CHECK-NOT: sparse_tensor
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c100 = arith.constant 100 : index
  %half = arith.constant 0.5 : f32
  %two = arith.constant 2.0 : f32
  %small = memref.alloc(%c1) : memref<?xf32>
  %once, %one = sparse_tensor.push_back %c0, %small, %half : index, memref<?xf32>, f32
  %grown, %six = sparse_tensor.push_back %one, %once, %two, %c5 : index, memref<?xf32>, f32, index
  %capacity = memref.dim %grown, %c0 : memref<?xf32>
  vector.print %six : index
  vector.print %capacity : index
  %pushed = vector.load %grown[%c0] : memref<?xf32>, vector<6xf32>
  vector.print %pushed : vector<6xf32>
  memref.dealloc %grown : memref<?xf32>

  // Records (a, b, i) sorted by b and then a. Equal keys keep their order.
  %records = memref.alloc() : memref<300xindex>
  %tags = memref.alloc() : memref<100xi32>
  scf.for %i = %c0 to %c100 step %c1 {
    %at = arith.muli %i, %c3 : index
    %at1 = arith.addi %at, %c1 : index
    %at2 = arith.addi %at, %c2 : index
    %a = affine.apply affine_map<(i) -> ((i * 7) mod 3 * 5000000000)>(%i)
    %b = affine.apply affine_map<(i) -> ((i * 13 + 4) mod 11)>(%i)
    memref.store %a, %records[%at] : memref<300xindex>
    memref.store %b, %records[%at1] : memref<300xindex>
    memref.store %i, %records[%at2] : memref<300xindex>
    %tag = arith.index_cast %i : index to i32
    memref.store %tag, %tags[%i] : memref<100xi32>
  }
  sparse_tensor.sort insertion_sort_stable %c100, %records jointly %tags {perm_map = affine_map<(a, b) -> (b, a)>, ny = 1 : index}
    : memref<300xindex> jointly memref<100xi32>
  %first = vector.load %records[%c0] : memref<300xindex>, vector<12xindex>
  vector.print %first : vector<12xindex>
  %moved = vector.load %tags[%c0] : memref<100xi32>, vector<16xi32>
  vector.print %moved : vector<16xi32>
  return
}
// OUTPUT: 6
// OUTPUT: 8
// OUTPUT: ( 0.5, 2, 2, 2, 2, 2 )
// OUTPUT: ( 0, 0, 9, 0, 0, 42, 0, 0, 75, 5000000000, 0, 31 )
// OUTPUT: ( 9, 42, 75, 31, 64, 97, 20, 53, 86, 15, 48, 81, 4, 37, 70, 26 )
