import { compile, type SparseTensor } from "@terrace-ir/preset";

// The whole solver is one function. Only the type of the matrix says that it is sparse.
const source = `
#CSR = #sparse_tensor.encoding<{ map = (i, j) -> (i : dense, j : compressed), posWidth = 32, crdWidth = 32 }>
!matrix = tensor<?x?xf64, #CSR>
!vector = tensor<?xf64>

func.func private @dot(%x: !vector, %y: !vector) -> f64 {
  %zero = arith.constant dense<0.0> : tensor<f64>
  %sum = linalg.dot ins(%x, %y : !vector, !vector) outs(%zero : tensor<f64>) -> tensor<f64>
  %value = tensor.extract %sum[] : tensor<f64>
  return %value : f64
}

// x + factor * y
func.func private @step(%x: !vector, %factor: f64, %y: !vector) -> !vector {
  %result = linalg.map ins(%x, %y : !vector, !vector) outs(%x : !vector) (%xi: f64, %yi: f64, %old: f64) {
    %scaled = arith.mulf %factor, %yi : f64
    %sum = arith.addf %xi, %scaled : f64
    linalg.yield %sum : f64
  }
  return %result : !vector
}

func.func @solve(%a: !matrix, %b: !vector, %tolerance: f64, %limit: i32) -> (!vector, f64, i32) {
  %zero = arith.constant 0.0 : f64
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %zeros = linalg.fill ins(%zero : f64) outs(%b : !vector) -> !vector
  %bb = func.call @dot(%b, %b) : (!vector, !vector) -> f64
  %squared = arith.mulf %tolerance, %tolerance : f64
  %goal = arith.mulf %squared, %bb : f64
  %end:5 = scf.while (%x = %zeros, %r = %b, %p = %b, %rr = %bb, %k = %none)
      : (!vector, !vector, !vector, f64, i32) -> (!vector, !vector, !vector, f64, i32) {
    %far = arith.cmpf ogt, %rr, %goal : f64
    %early = arith.cmpi slt, %k, %limit : i32
    %goes = arith.andi %far, %early : i1
    scf.condition(%goes) %x, %r, %p, %rr, %k : !vector, !vector, !vector, f64, i32
  } do {
  ^bb0(%x: !vector, %r: !vector, %p: !vector, %rr: f64, %k: i32):
    %ap = linalg.matvec ins(%a, %p : !matrix, !vector) outs(%zeros : !vector) -> !vector
    %pap = func.call @dot(%p, %ap) : (!vector, !vector) -> f64
    %alpha = arith.divf %rr, %pap : f64
    %back = arith.negf %alpha : f64
    %x1 = func.call @step(%x, %alpha, %p) : (!vector, f64, !vector) -> !vector
    %r1 = func.call @step(%r, %back, %ap) : (!vector, f64, !vector) -> !vector
    %rr1 = func.call @dot(%r1, %r1) : (!vector, !vector) -> f64
    %beta = arith.divf %rr1, %rr : f64
    %p1 = func.call @step(%r1, %beta, %p) : (!vector, f64, !vector) -> !vector
    %k1 = arith.addi %k, %one : i32
    scf.yield %x1, %r1, %p1, %rr1, %k1 : !vector, !vector, !vector, f64, i32
  }
  %residual = math.sqrt %end#3 : f64
  return %end#0, %residual, %end#4 : !vector, f64, i32
}`;

export interface Solution {
  readonly x: Float64Array;
  /** The length of `b - A x`. */
  readonly residual: number;
  readonly iterations: number;
}

interface Solver {
  readonly exports: {
    solve(a: SparseTensor, b: Float64Array, tolerance: number, limit: number): [{ data: Float64Array }, number, number];
  };
  dispose(): void;
}

/** Solves `A x = b` for a symmetric, positive definite matrix in CSR, to a residual of `tolerance` times that of zeros. */
export async function conjugateGradients(
  a: SparseTensor<"f64">,
  b: Float64Array,
  tolerance = 1e-10,
): Promise<Solution> {
  if (a.shape.some((size) => size !== b.length))
    throw new RangeError(`the matrix must be ${b.length} by ${b.length}, not ${a.shape.join(" by ")}`);
  const program = await compile<Solver>(source);
  try {
    const [{ data: x }, residual, iterations] = program.exports.solve(a, b, tolerance, 10 * b.length);
    return { x, residual, iterations };
  } finally {
    program.dispose();
  }
}
