export { type ArithmeticOptions, arithmeticProgram } from "./arithmetic.ts";
export { controlFlowProgram } from "./control-flow.ts";
export { Random } from "./random.ts";
