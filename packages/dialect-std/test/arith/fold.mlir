// RUN: --canonicalize

// CHECK-LABEL: func @any_width
// CHECK-DAG: arith.constant -4 : i3
// CHECK-DAG: arith.constant 85070591730234615865843651857942052864 : i128
// CHECK-DAG: arith.constant dense<[-2, 1]> : vector<2xi8>
func.func @any_width() -> (i3, i128, vector<2xi8>) {
  %three = arith.constant 3 : i3
  %one = arith.constant 1 : i3
  %wrapped = arith.addi %three, %one : i3
  %big = arith.constant 9223372036854775808 : i128
  %square = arith.muli %big, %big : i128
  %v = arith.constant dense<[-7, 7]> : vector<2xi8>
  %four = arith.constant dense<4> : vector<2xi8>
  %floor = arith.floordivsi %v, %four : vector<2xi8>
  return %wrapped, %square, %floor : i3, i128, vector<2xi8>
}

// CHECK-LABEL: func @any_format
// CHECK-DAG: arith.constant 2.048000e+03 : f16
// CHECK-DAG: arith.constant 6.000000e+00 : f4E2M1FN
// CHECK-DAG: arith.constant 85056745605278522992167570534397465941 : i128
func.func @any_format() -> (f16, f4E2M1FN, i128) {
  %h = arith.constant 2048.0 : f16
  %h1 = arith.constant 1.0 : f16
  %tie = arith.addf %h, %h1 : f16
  %q = arith.constant 4.0 : f4E2M1FN
  %saturated = arith.mulf %q, %q : f4E2M1FN
  %one = arith.constant 1.0 : f128
  %three = arith.constant 3.0 : f128
  %third = arith.divf %one, %three : f128
  %bits = arith.bitcast %third : f128 to i128
  return %tie, %saturated, %bits : f16, f4E2M1FN, i128
}

// CHECK-LABEL: func @undefined_stays
// CHECK: arith.divui
// CHECK: arith.divsi
// CHECK: arith.remsi
// CHECK: arith.shli
// CHECK: arith.fptosi
func.func @undefined_stays() -> (i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %eight = arith.constant 8 : i8
  %large = arith.constant 128.0 : f32
  %0 = arith.divui %eight, %zero : i8
  %1 = arith.divsi %least, %minus : i8
  %2 = arith.remsi %least, %minus : i8
  %3 = arith.shli %minus, %eight : i8
  %4 = arith.fptosi %large : f32 to i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// Adding +0 changes -0, a product with 0 may be a NaN, and a round trip through a narrower type loses bits.
// CHECK-LABEL: func @false_identities
// CHECK: %[[SUM:.*]] = arith.addf %arg0
// CHECK: %[[PRODUCT:.*]] = arith.mulf %arg0
// CHECK: %[[WIDE:.*]] = arith.extf
// CHECK: arith.index_cast %arg1
// CHECK: %[[INDEX:.*]] = arith.index_cast
// CHECK: return %[[SUM]], %[[PRODUCT]], %[[WIDE]], %[[INDEX]], %arg0
func.func @false_identities(%x: f32, %i: index) -> (f32, f32, f32, index, f32) {
  %zero = arith.constant 0.0 : f32
  %0 = arith.addf %x, %zero : f32
  %1 = arith.mulf %x, %zero : f32
  %half = arith.truncf %x : f32 to f16
  %2 = arith.extf %half : f16 to f32
  %word = arith.index_cast %i : index to i32
  %3 = arith.index_cast %word : i32 to index
  %4 = arith.subf %x, %zero : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, index, f32
}

// CHECK-LABEL: func @poison
// CHECK: %[[POISON:.*]] = ub.poison : i32
// CHECK: return %[[POISON]], %arg0
func.func @poison(%x: i32, %c: i1) -> (i32, i32) {
  %p = ub.poison : i32
  %0 = arith.addi %x, %p : i32
  %1 = arith.select %c, %p, %x : i32
  return %0, %1 : i32, i32
}
