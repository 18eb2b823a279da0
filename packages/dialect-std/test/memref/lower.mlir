// RUN: --split-input-file --verify-diagnostics --lower-memref --canonicalize

// CHECK-LABEL: func.func @element(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: index)
// CHECK: %[[ROW:.*]] = arith.muli %arg7, %c9
// CHECK: %[[AT:.*]] = arith.addi %[[ROW]], %arg7
// CHECK: %[[ADDRESS:.*]] = llvm.getelementptr %arg1[%[[AT]]] : (!llvm.ptr, index) -> !llvm.ptr, f32
// CHECK: llvm.load %[[ADDRESS]]
func.func @element(%m: memref<?x9xf32>, %i: index) -> f32 {
  %x = memref.load %m[%i, %i] : memref<?x9xf32>
  return %x : f32
}

// -----

memref.global @elsewhere : memref<4xf32>

func.func @external() -> memref<4xf32> {
  // expected-error @below {{uses @elsewhere, which is only declared}}
  %g = memref.get_global @elsewhere : memref<4xf32>
  return %g : memref<4xf32>
}

// -----

// expected-error @below {{memory ends at 4 GiB}}
memref.global @huge : memref<65536x65536xf32> = uninitialized
