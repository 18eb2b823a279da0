export { type ArithmeticOptions, arithmeticProgram } from "./arithmetic.ts";
export { Random } from "./random.ts";
