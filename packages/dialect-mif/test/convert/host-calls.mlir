// RUN: --mif-convert --lower-prif

// CHECK-NOT: _QMprif
// CHECK-LABEL: func.func @collectives
// CHECK: fir.box_dims %arg0
// CHECK: fir.box_elesize %arg0
// CHECK: call @prif_co_sum_f32_to(%{{.*}}, %{{.*}}, %{{.*}}) : (index, !llvm.ptr, i32) -> ()
// CHECK: scf.if
// CHECK: %[[STATUS:.*]] = func.call @prif_sync_all_stat()
// CHECK: fir.store %[[STATUS]] to %arg2
// CHECK: else
// CHECK: func.call @prif_sync_all()
// CHECK-NOT: _QMprif
func.func @collectives(%a: !fir.box<!fir.array<?xcomplex<f32>>>, %image: i32, %optional: !fir.ref<i32>) {
  mif.co_sum %a result %image : (!fir.box<!fir.array<?xcomplex<f32>>>, i32)
  mif.sync_all stat %optional : (!fir.ref<i32>) -> ()
  return
}
