// RUN: --lower-paint

// CHECK: func private @paint_show(memref<3x?x?xf32>)
// CHECK-LABEL: func @flood(%arg0: memref<3x?x?xf32>, %arg1: f32, %arg2: f32, %arg3: f32)
// CHECK: affine.for %[[ROW:.*]] = 0
// CHECK: affine.for %[[COLUMN:.*]] = 0
// CHECK: affine.store %arg1, %arg0[0, %[[ROW]], %[[COLUMN]]]
// CHECK: affine.store %arg3, %arg0[2, %[[ROW]], %[[COLUMN]]]
// CHECK: call @paint_show(%arg0)
func.func @flood(%image: memref<3x?x?xf32>, %color: !paint.color) {
  paint.fill %image { ^bb0(%x: f32, %y: f32): paint.yield %color }
  paint.show %image
  return
}
