llvm.mlir.global private constant @records(dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi32>) : !llvm.array<8 x i32>
llvm.mlir.global private @sevens(dense<7> : tensor<11xi24>) : !llvm.array<12 x i32>
llvm.mlir.global private @cell(1.5 : f32) : f32

func.func @main() {
  %one = arith.constant 1 : i32
  %records = llvm.mlir.addressof @records : !llvm.ptr
  %member = llvm.getelementptr %records[%one, 1, %one] : (!llvm.ptr, i32, i32) -> !llvm.ptr, !llvm.struct<(i8, array<3 x i32>)>
  %x = llvm.load %member : !llvm.ptr -> i32
  // OUTPUT: 7
  vector.print %x : i32
  %before = llvm.getelementptr %member[-2] : (!llvm.ptr) -> !llvm.ptr, i32
  %y = llvm.load %before : !llvm.ptr -> i32
  // OUTPUT: 5
  vector.print %y : i32

  %sevens = llvm.mlir.addressof @sevens : !llvm.ptr
  %tail = llvm.getelementptr %sevens[9] : (!llvm.ptr) -> !llvm.ptr, i32
  %v = llvm.load %tail : !llvm.ptr -> vector<3xi32>
  // OUTPUT: ( 7, 7, 0 )
  vector.print %v : vector<3xi32>

  %seven = arith.constant 7 : i32
  %missed = llvm.cmpxchg %sevens, %one, %y seq_cst seq_cst : !llvm.ptr, i32
  %hit = llvm.cmpxchg %sevens, %seven, %y seq_cst seq_cst : !llvm.ptr, i32
  %first = llvm.extractvalue %missed[1] : !llvm.struct<(i32, i1)>
  %second = llvm.extractvalue %hit[1] : !llvm.struct<(i32, i1)>
  %old = llvm.atomicrmw min %sevens, %one seq_cst : !llvm.ptr, i32
  %now = llvm.atomicrmw xchg %sevens, %seven seq_cst : !llvm.ptr, i32
  // OUTPUT: 0
  // OUTPUT: 1
  // OUTPUT: 5
  // OUTPUT: 1
  vector.print %first : i1
  vector.print %second : i1
  vector.print %old : i32
  vector.print %now : i32

  %cell = llvm.mlir.addressof @cell : !llvm.ptr
  %nan = arith.constant 0x7FC00000 : f32
  %kept = llvm.atomicrmw fmax %cell, %nan seq_cst : !llvm.ptr, f32
  %again = llvm.atomicrmw fadd %cell, %kept seq_cst : !llvm.ptr, f32
  %sum = llvm.load %cell : !llvm.ptr -> f32
  // OUTPUT: 3
  vector.print %sum : f32
  return
}
