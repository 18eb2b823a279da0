// RUN: --convert-bufferization-to-memref
// CHECK-LABEL: @main
// CHECK-NOT: bufferization.{{clone|dealloc}}
// CHECK: memref.dealloc

func.func @main() {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %pad = arith.constant 0.0 : f32
  %t = arith.constant dense<[[5.0, 5.0, 5.0, 5.0]]> : tensor<1x4xf32>
  %a = memref.alloc() : memref<1x4xf32>
  bufferization.materialize_in_destination %t in writable %a : (tensor<1x4xf32>, memref<1x4xf32>) -> ()
  %b = bufferization.clone %a : memref<1x4xf32> to memref<1x4xf32>
  %before = bufferization.to_tensor %b : memref<1x4xf32> to tensor<1x4xf32>
  linalg.softmax dimension(1) ins(%a : memref<1x4xf32>) outs(%b : memref<1x4xf32>)

  // OUTPUT: ( 5, 5, 5, 5 )
  // OUTPUT: ( 0.25, 0.25, 0.25, 0.25 )
  %old = vector.transfer_read %before[%c0, %c0], %pad : tensor<1x4xf32>, vector<4xf32>
  %new = vector.transfer_read %b[%c0, %c0], %pad : memref<1x4xf32>, vector<4xf32>
  vector.print %old : vector<4xf32>
  vector.print %new : vector<4xf32>

  // Freeing %a twice, or the retained %b at all, would trap.
  // OUTPUT: 1
  %kept = bufferization.dealloc (%a, %b, %a : memref<1x4xf32>, memref<1x4xf32>, memref<1x4xf32>)
    if (%true, %true, %true) retain (%b : memref<1x4xf32>)
  vector.print %kept : i1
  memref.dealloc %b : memref<1x4xf32>
  return
}
