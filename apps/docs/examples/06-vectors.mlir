// TITLE: Vectors (vector, math)
// RUN: --lower-vector
// CHECK-NOT: vector.transpose
// OUTPUT: ( ( 3, 5, 8, 7 ), ( 4, 12, 15, 24 ) )
// OUTPUT: ( 5, 13, 17, 25 )
// The lengths of four arrows in the plane, all at once.
func.func @lengths(%arrows: vector<4x2xf32>) -> vector<4xf32> {
  %parts = vector.transpose %arrows, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  vector.print %parts : vector<2x4xf32>
  %squares = arith.mulf %parts, %parts : vector<2x4xf32>
  %zero = arith.constant dense<0.0> : vector<4xf32>
  %sums = vector.multi_reduction <add>, %squares, %zero [0] : vector<2x4xf32> to vector<4xf32>
  %lengths = math.sqrt %sums : vector<4xf32>
  return %lengths : vector<4xf32>
}

func.func @main() {
  %arrows = arith.constant dense<[[3.0, 4.0], [5.0, 12.0], [8.0, 15.0], [7.0, 24.0]]> : vector<4x2xf32>
  %lengths = call @lengths(%arrows) : (vector<4x2xf32>) -> vector<4xf32>
  vector.print %lengths : vector<4xf32>
  return
}
