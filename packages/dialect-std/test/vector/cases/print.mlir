// RUN: --lower-vector
// CHECK-NOT: vector.print
// CHECK: call @printOpen

func.func @main() {
  %true = arith.constant true
  // OUTPUT: 1
  vector.print %true : i1
  %index = arith.constant -1 : index
  // OUTPUT: 18446744073709551615
  vector.print %index : index
  %half = arith.constant dense<[[1.5], [-0.0]]> : vector<2x1xf16>
  // OUTPUT: ( ( 1.5 ), ( -0 ) )
  vector.print %half : vector<2x1xf16>
  %lone = arith.constant dense<2.5> : vector<bf16>
  // OUTPUT: ( 2.5 )
  vector.print %lone : vector<bf16>
  %bytes = arith.constant dense<[-2, 3]> : vector<2xi8>
  %nibbles = vector.bitcast %bytes : vector<2xi8> to vector<4xui4>
  // OUTPUT: ( 14, 15, 3, 0 )
  vector.print %nibbles : vector<4xui4>
  %largest = vector.reduction <maxui>, %nibbles : vector<4xui4> into ui4
  // OUTPUT: ( 15, größer )
  vector.print punctuation <open>
  vector.print %largest : ui4 punctuation <comma>
  vector.print str "größer"
  vector.print punctuation <close>
  vector.print punctuation <newline>
  %steps = vector.step : vector<3xindex>
  // OUTPUT: ( 0, 1, 2 )
  vector.print %steps : vector<3xindex>
  %mask = vector.constant_mask [1, 2] : vector<2x3xi1>
  // OUTPUT: ( ( 1, 1, 0 ), ( 0, 0, 0 ) )
  vector.print %mask : vector<2x3xi1>
  return
}
