export { FUZZERS, fuzzInput, fuzzOnce } from "./fuzzers.ts";
export { SHAPES } from "./shapes.ts";
