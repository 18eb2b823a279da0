// RUN:

// CHECK-LABEL: func @flags
func.func @flags(%i: i32, %x: f64, %mask: vector<2xi1>, %v: vector<2xf32>) {
  // CHECK: arith.addi %arg0, %arg0 overflow<nsw, nuw> : i32
  %0 = arith.addi %i, %i overflow<nuw, nsw> : i32
  // CHECK: arith.shrsi %arg0, %arg0 exact : i32
  %1 = arith.shrsi %i, %i exact : i32
  // CHECK: arith.mulf %arg1, %arg1 fastmath<nnan,contract> : f64
  %2 = arith.mulf %x, %x fastmath<contract,nnan> : f64
  // CHECK: math.exp %arg1 fastmath<fast> : f64
  %3 = math.exp %x fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f64
  // CHECK: arith.negf %arg1 : f64
  %4 = arith.negf %x fastmath<none> : f64
  // CHECK: arith.truncf %arg1 upward fastmath<none> : f64 to f16
  %5 = arith.truncf %x upward fastmath<none> : f64 to f16
  // CHECK: arith.select %arg2, %arg3, %arg3 : vector<2xi1>, vector<2xf32>
  %6 = arith.select %mask, %v, %v : vector<2xi1>, vector<2xf32>
  // CHECK: math.clampf %arg1 to [%arg1, %arg1] : f64
  %7 = math.clampf %x to[%x, %x] : f64
  return
}

// CHECK-LABEL: func @names
func.func @names(%i: i8) {
  // CHECK: %c-1_i8 = arith.constant -1 : i8
  %0 = arith.constant 255 : i8
  // CHECK: %c7 = arith.constant 7 : index
  %1 = arith.constant 7 : index
  // CHECK: %true = arith.constant true
  %2 = arith.constant 1 : i1
  // CHECK: %sum, %overflow = arith.addui_extended %arg0, %arg0 : i8, i1
  %3:2 = arith.addui_extended %i, %i : i8, i1
  // CHECK: %low, %high = arith.mulsi_extended
  %4:2 = arith.mulsi_extended %i, %i : i8
  // CHECK: %0 = ub.poison : f32
  %5 = ub.poison <#ub.poison> : f32
  return
}
