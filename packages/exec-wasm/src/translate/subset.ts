import { func, llvm, scf } from "@terrace-ir/dialect-std";
import {
  bf16,
  definePass,
  elementTypeOf,
  f16,
  IntegerType,
  isScalar,
  type Operation,
  type Pass,
  type Type,
  UnrealizedConversionCast,
  VectorType,
  walk,
} from "@terrace-ir/ir-core";
import { BRANCH_OPS } from "./branches.ts";
import { rules } from "./function.ts";
import { findRepresentation } from "./representation.ts";
import { floatRules } from "./scalar-rules.ts";

/** The ops whose code is made along with that of the op around them. */
const STRUCTURAL = new Set([func.Func.name, scf.Yield.name, scf.Condition.name, ...BRANCH_OPS]);

function whyNot(type: Type): string {
  const element = elementTypeOf(type);
  if (type instanceof VectorType && type.isScalable) return "WebAssembly has no scalable vectors";
  if (isScalar(element) && !findRepresentation(element))
    return "only integers of 1 to 64 bits, f16, bf16, f32 and f64 run";
  return "no installed dialect lowers that type";
}

function typesAt(op: Operation): Type[] {
  const type = func.Func.match(op)?.function_type;
  if (type) return [...type.inputs, ...type.results];
  const operands = llvm.ExtractValue.is(op) ? [] : op.operands;
  const results = llvm.AtomicCmpXchg.is(op) ? [] : op.results;
  return [...results, ...operands].map((value) => value.type);
}

function changesOnlySignedness({ operands, results }: Operation): boolean {
  const [from, to] = [operands[0]?.type, results[0].type];
  const isInteger = from instanceof IntegerType && to instanceof IntegerType;
  return operands.length === 1 && results.length === 1 && isInteger && from.width === to.width;
}

function checkOp(op: Operation): void {
  const types = typesAt(op);
  const stray = types.find((type) => !findRepresentation(type));
  const isKnown = rules.has(op.name) || STRUCTURAL.has(op.name);
  if (stray && (isKnown || !whyNot(stray).startsWith("no installed")))
    throw op.error(`cannot run on ${stray}: ${whyNot(stray)}`);
  if (!isKnown) throw op.error("cannot run: no installed dialect lowers it to what the target translates");
  const half = op.name in floatRules && types.find((type) => [f16, bf16].some((half) => half === elementTypeOf(type)));
  if (half) throw op.error(`cannot run on ${half}: its arithmetic must first be widened`);
  if (UnrealizedConversionCast.is(op) && !changesOnlySignedness(op))
    throw op.error(`cannot run: nothing converts (${op.operands.map(({ type }) => type)}) to (${op.resultTypes})`);
}

/** Throws at the first op of a function that cannot be translated. */
export function checkFunction(op: Operation): void {
  // An op that was left behind is a better thing to name than the signature or the casts around it.
  const isSymptom = (each: Operation): boolean => each === op || UnrealizedConversionCast.is(each);
  const symptoms: Operation[] = [];
  walk(op, (each) => (isSymptom(each) ? symptoms.push(each) : checkOp(each)));
  symptoms.forEach(checkOp);
}

/** The check that `wasm()` makes of each function that it translates. */
export const checkTargetSubset: Pass = definePass({
  name: "check-target-subset",
  summary: "Names the first op or type that cannot be translated to WebAssembly.",
  on: "function",
  run: checkFunction,
});
