// RUN: --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1"

// CHECK-LABEL: func @divide
// CHECK-NOT: {{ceildiv|floordiv}}
// CHECK: arith.divsi
// CHECK-NOT: {{ceildiv|floordiv}}
// CHECK: return
func.func @divide(%x: vector<4xi32>, %y: vector<4xi32>) {
  %0 = arith.ceildivsi %x, %y : vector<4xi32>
  vector.print %0 : vector<4xi32>
  // OUTPUT: ( 4, -3, -1073741824, 1 )
  %1 = arith.floordivsi %x, %y : vector<4xi32>
  vector.print %1 : vector<4xi32>
  // OUTPUT: ( 3, -4, -1073741824, 0 )
  %2 = arith.ceildivui %x, %y : vector<4xi32>
  vector.print %2 : vector<4xi32>
  // OUTPUT: ( 4, 2147483645, 1073741824, 2 )
  return
}

// CHECK-LABEL: func @extrema
// CHECK-NOT: arith.{{max|min}}
// CHECK: return
func.func @extrema(%x: vector<3xf32>, %y: vector<3xf32>) {
  %0 = arith.maxnumf %x, %y : vector<3xf32>
  vector.print %0 : vector<3xf32>
  // OUTPUT: ( 0, 1, 3 )
  %1 = arith.minimumf %x, %y : vector<3xf32>
  vector.print %1 : vector<3xf32>
  // OUTPUT: ( -0, nan, 2 )
  %zero = arith.constant dense<0.0> : vector<3xf32>
  %2 = arith.maximumf %x, %zero : vector<3xf32>
  vector.print %2 : vector<3xf32>
  // OUTPUT: ( 0, nan, 2 )
  %3 = arith.minnumf %x, %zero : vector<3xf32>
  vector.print %3 : vector<3xf32>
  // OUTPUT: ( -0, 0, 0 )
  return
}

// CHECK-LABEL: func @round_trip
// CHECK-NOT: arith.{{truncf|extf}}
// CHECK: return
func.func @round_trip(%x: f32) {
  %0 = arith.truncf %x : f32 to bf16
  %1 = arith.extf %0 : bf16 to f32
  vector.print %1 : f32
  // OUTPUT: 1.01562
  return
}

func.func @main() {
  %x = arith.constant dense<[7, -7, -2147483648, -1]> : vector<4xi32>
  %y = arith.constant dense<[2, 2, 2, -5]> : vector<4xi32>
  call @divide(%x, %y) : (vector<4xi32>, vector<4xi32>) -> ()
  %a = arith.constant dense<[-0.0, 0x7FC00000, 2.0]> : vector<3xf32>
  %b = arith.constant dense<[0.0, 1.0, 3.0]> : vector<3xf32>
  call @extrema(%a, %b) : (vector<3xf32>, vector<3xf32>) -> ()
  %tie = arith.constant 1.01171875 : f32
  call @round_trip(%tie) : (f32) -> ()
  return
}
