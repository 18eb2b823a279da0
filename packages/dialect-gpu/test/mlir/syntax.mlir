// RUN: --allow-unregistered-dialect

// CHECK-LABEL: @fragments
// CHECK: gpu.subgroup_mma_load_matrix %arg0[%arg1, %arg1] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
// CHECK: gpu.subgroup_mma_elementwise addf %0, %0
func.func @fragments(%m: memref<16x16xf16>, %i: index) {
  %c = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index, transpose} : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
  %d = gpu.subgroup_mma_elementwise addf %c, %c : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">) -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// CHECK-LABEL: @library
// CHECK: %spmat, %asyncToken = gpu.create_coo_aos async %arg1, %arg1, %arg1, %arg0, %arg0 : memref<?xi32>, memref<?xi32>
// CHECK: %bufferSz = gpu.spmv_buffer_size [%asyncToken] %spmat{ TRANSPOSE}, %dnTensor, %dnTensor into f32
func.func @library(%m: memref<?xi32>, %n: index) {
  %a, %made = gpu.create_coo_aos async %n, %n, %n, %m, %m : memref<?xi32>, memref<?xi32>
  %x = gpu.create_dn_tensor %m, %n : index into memref<?xi32>
  %bytes = gpu.spmv_buffer_size [%made] %a{TRANSPOSE}, %x, %x into f32
  return
}

// Kernels are sorted, and the default format goes unsaid.
// CHECK: gpu.binary @compiled [#gpu.object<#vendor.target, kernels = <[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"b", () -> (), metadata = {regs = 4 : i64}>]>, "code">]
gpu.binary @compiled [#gpu.object<#vendor.target, kernels = <[#gpu.kernel_metadata<"b", () -> (), metadata = {regs = 4}>, #gpu.kernel_metadata<"a", () -> ()>]>, fatbin = "code">]
