// RUN: --convert-linalg-to-affine-loops
// CHECK-LABEL: @rows
// CHECK: affine.for %[[I:.*]] = 0 to %dim {
// CHECK-NEXT: affine.for %[[K:.*]] = 0 to 2 {
// CHECK-NEXT: affine.load %arg0[%[[I]] + %[[K]]]
// CHECK: affine.store %{{.*}}, %arg2[%[[I]]]

func.func private @rows(%x: memref<?xi32>, %w: memref<2xi32>, %y: memref<?xi32>) {
  linalg.conv_1d ins(%x, %w : memref<?xi32>, memref<2xi32>) outs(%y : memref<?xi32>)
  return
}

func.func private @count(%m: memref<?xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<?xi32>) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %n = affine.apply affine_map<()[s] -> (s mod 8)>()[%i]
    %x = arith.index_cast %n : index to i32
    linalg.yield %x : i32
  }
  return
}

// OUTPUT: ( 1, 3, 5 )
func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c2 = arith.constant 2 : index
  %x = memref.alloca(%c4) : memref<?xi32>
  %y = memref.alloca(%c3) : memref<?xi32>
  %taps = memref.alloca(%c2) : memref<?xi32>
  call @count(%x) : (memref<?xi32>) -> ()
  call @count(%y) : (memref<?xi32>) -> ()
  call @count(%taps) : (memref<?xi32>) -> ()
  %w = memref.cast %taps : memref<?xi32> to memref<2xi32>
  call @rows(%x, %w, %y) : (memref<?xi32>, memref<2xi32>, memref<?xi32>) -> ()
  %v = vector.load %y[%c0] : memref<?xi32>, vector<3xi32>
  vector.print %v : vector<3xi32>
  return
}
