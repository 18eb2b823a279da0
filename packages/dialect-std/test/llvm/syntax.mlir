// RUN:
// CHECK: llvm.mlir.global private constant @g(dense<[1, 2]> : tensor<2xi32>) {addr_space = 0 : i32, alignment = 64 : i64} : !llvm.array<2 x i32>
llvm.mlir.global private constant @g(dense<[1, 2]> : tensor<2xi32>) {addr_space = 0 : i32, alignment = 64 : i64} : !llvm.array<2 x i32>
// CHECK: llvm.mlir.global internal @s("ab\00") {addr_space = 0 : i32}
llvm.mlir.global internal @s("ab\00") {addr_space = 0 : i32}
// CHECK: llvm.mlir.global external @z() {addr_space = 0 : i32} : !llvm.array<2 x array<3 x i8>>
llvm.mlir.global external @z() {addr_space = 0 : i32} : !llvm.array<2 x array<3 x i8>>
// CHECK: llvm.mlir.global external @k(3 : i32) {addr_space = 0 : i32} : i32
llvm.mlir.global external @k(3 : i32) {addr_space = 0 : i32} : i32
// CHECK: func.func @f(%arg0: !llvm.ptr, %arg1: i32, %arg2: i64, %arg3: !llvm.ptr<1>, %arg4: i8, %arg5: !llvm.struct<(i32, ptr, array<2 x f32>)>) {
func.func @f(%arg0: !llvm.ptr, %arg1: i32, %arg2: i64, %arg3: !llvm.ptr<1>, %arg4: i8, %arg5: !llvm.struct<(i32, ptr, array<2 x f32>)>) {
  // CHECK: %0 = llvm.load %arg0 : !llvm.ptr -> f32
  %0 = llvm.load %arg0 : !llvm.ptr -> f32
  // CHECK: %1 = llvm.load volatile %arg0 atomic seq_cst {alignment = 4 : i64} : !llvm.ptr -> i32
  %1 = llvm.load volatile %arg0 atomic seq_cst {alignment = 4 : i64} : !llvm.ptr -> i32
  // CHECK: llvm.store %0, %arg0 : f32, !llvm.ptr
  llvm.store %0, %arg0 : f32, !llvm.ptr
  // CHECK: %2 = llvm.getelementptr inbounds|nuw %arg0[%arg2] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %2 = llvm.getelementptr inbounds|nuw %arg0[%arg2] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  // CHECK: %3 = llvm.getelementptr %arg0[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %3 = llvm.getelementptr %arg0[4] : (!llvm.ptr) -> !llvm.ptr, i8
  // CHECK: %4 = llvm.ptrtoint %arg0 : !llvm.ptr to i64
  %4 = llvm.ptrtoint %arg0 : !llvm.ptr to i64
  // CHECK: %5 = llvm.inttoptr %4 : i64 to !llvm.ptr
  %5 = llvm.inttoptr %4 : i64 to !llvm.ptr
  // CHECK: %6 = llvm.alloca %arg1 x i8 {alignment = 16 : i64} : (i32) -> !llvm.ptr
  %6 = llvm.alloca %arg1 x i8 {alignment = 16 : i64} : (i32) -> !llvm.ptr
  // CHECK: %7 = llvm.atomicrmw add %arg0, %arg1 seq_cst : !llvm.ptr, i32
  %7 = llvm.atomicrmw add %arg0, %arg1 seq_cst : !llvm.ptr, i32
  // CHECK: %8 = llvm.cmpxchg %arg0, %arg1, %arg1 seq_cst monotonic : !llvm.ptr, i32
  %8 = llvm.cmpxchg %arg0, %arg1, %arg1 seq_cst monotonic : !llvm.ptr, i32
  // CHECK: %9 = llvm.extractvalue %8[1] : !llvm.struct<(i32, i1)>
  %9 = llvm.extractvalue %8[1] : !llvm.struct<(i32, i1)>
  // CHECK: %10 = llvm.mlir.zero : !llvm.ptr
  %10 = llvm.mlir.zero : !llvm.ptr
  // CHECK: %11 = llvm.mlir.addressof @g : !llvm.ptr
  %11 = llvm.mlir.addressof @g : !llvm.ptr
  // CHECK: %12 = llvm.icmp "eq" %11, %10 : !llvm.ptr
  %12 = llvm.icmp "eq" %11, %10 : !llvm.ptr
  // CHECK: %13 = llvm.mlir.constant(3 : i32) : i32
  %13 = llvm.mlir.constant(3 : i32) : i32
  // CHECK: "llvm.intr.memcpy"(%arg0, %arg0, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  "llvm.intr.memcpy"(%arg0, %arg0, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  // CHECK: "llvm.intr.memset"(%arg0, %arg4, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  "llvm.intr.memset"(%arg0, %arg4, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  // CHECK: %14 = llvm.intr.stacksave : !llvm.ptr
  %14 = llvm.intr.stacksave : !llvm.ptr
  // CHECK: llvm.intr.stackrestore %14 : !llvm.ptr
  llvm.intr.stackrestore %14 : !llvm.ptr
  // CHECK: return
  return
}
