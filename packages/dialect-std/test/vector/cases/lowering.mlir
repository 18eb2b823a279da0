// RUN: --lower-vector

// CHECK-LABEL: @native
// CHECK-NEXT: %0 = vector.load %arg0[%arg1, %arg1] : memref<?x?xf32>, vector<4xf32>
// CHECK-NEXT: %1 = vector.broadcast %arg2 : f32 to vector<4xf32>
// CHECK-NEXT: %2 = arith.mulf %0, %1
// CHECK-NEXT: vector.store %2, %arg0[%arg1, %arg1]
// CHECK-NEXT: return
func.func @native(%m: memref<?x?xf32>, %i: index, %x: f32) {
  %0 = vector.transfer_read %m[%i, %i], %x {in_bounds = [true]} : memref<?x?xf32>, vector<4xf32>
  %1 = vector.broadcast %x : f32 to vector<4xf32>
  %2 = arith.mulf %0, %1 : vector<4xf32>
  vector.transfer_write %2, %m[%i, %i] {in_bounds = [true]} : vector<4xf32>, memref<?x?xf32>
  return
}

// CHECK-LABEL: @signature(%arg0: vector<4xf32>, %arg1: f32, %arg2: vector<4xf32>, %arg3: f32) -> (vector<4xf32>, f32)
// CHECK-NEXT: return %arg2, %arg3
func.func @signature(%v: vector<2x5xf32>) -> vector<5xf32> {
  %0 = vector.extract %v[1] : vector<5xf32> from vector<2x5xf32>
  return %0 : vector<5xf32>
}

// CHECK-LABEL: @mask_stays_in_halves
// CHECK-NEXT: %0 = arith.cmpf olt, %arg0, %arg2
// CHECK-NEXT: %1 = arith.cmpf olt, %arg1, %arg3
// CHECK-NEXT: arith.select %0, %arg0, %arg2
// CHECK-NEXT: arith.select %1, %arg1, %arg3
// CHECK-NEXT: return
func.func @mask_stays_in_halves(%x: vector<8xf32>, %y: vector<8xf32>) -> vector<8xf32> {
  %0 = arith.cmpf olt, %x, %y : vector<8xf32>
  %1 = arith.select %0, %x, %y : vector<8xi1>, vector<8xf32>
  return %1 : vector<8xf32>
}

// CHECK-LABEL: @overrun
// CHECK: scf.if
// CHECK-NEXT: vector.load
// CHECK: } else {
// CHECK: memref.load
// CHECK: memref.load
// CHECK: vector.from_elements
func.func @overrun(%m: memref<?xf64>, %i: index, %pad: f64) -> vector<2xf64> {
  %0 = vector.transfer_read %m[%i], %pad : memref<?xf64>, vector<2xf64>
  return %0 : vector<2xf64>
}

// CHECK-LABEL: @reassociated
// CHECK: arith.addf %arg0, %arg1 : vector<4xf32>
// CHECK: arith.addf {{.+}} : vector<2xf32>
func.func @reassociated(%v: vector<8xf32>) -> f32 {
  %0 = vector.reduction <add>, %v fastmath<reassoc> : vector<8xf32> into f32
  return %0 : f32
}
