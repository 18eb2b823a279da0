// TITLE: Views and pointers (memref, llvm, dlti)
// RUN: --expand-strided-metadata --canonicalize
// CHECK-NOT: memref.subview
// OUTPUT: 6
// OUTPUT: 6
// One element, through a view and through its address.
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">} {
  memref.global @grid : memref<3x3xi32> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]>

  func.func @main() {
    %grid = memref.get_global @grid : memref<3x3xi32>
    %column = memref.subview %grid[0, 2] [3, 1] [1, 1]
      : memref<3x3xi32> to memref<3xi32, strided<[3], offset: 2>>
    %c1 = arith.constant 1 : index
    %x = memref.load %column[%c1] : memref<3xi32, strided<[3], offset: 2>>
    vector.print %x : i32

    %address = memref.extract_aligned_pointer_as_index %grid : memref<3x3xi32> -> index
    %bits = arith.index_cast %address : index to i64
    %first = llvm.inttoptr %bits : i64 to !llvm.ptr
    %sixth = llvm.getelementptr %first[5] : (!llvm.ptr) -> !llvm.ptr, i32
    %y = llvm.load %sixth : !llvm.ptr -> i32
    vector.print %y : i32
    return
  }
}
