import {
  AllocatesOnStack,
  Builder,
  collect,
  definePass,
  findOp,
  type OpView,
  type Step,
  SymbolTables,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import { callRuntime, structLayout, targetFunctions } from "../../abi/index.ts";
import { parallelBodyType } from "../../abi/runtime-calls.ts";
import * as func from "../../ir/func/index.ts";
import * as llvm from "../../ir/llvm/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { foldIndex, IndexMath } from "../../ir/shaping/index.ts";
import { defineBeside, Outlining } from "../../transforms/outlining.ts";
import { ParallelLoop } from "./parallel-loop.ts";

function outline(
  { operation, lowerBound: [from], upperBound: [to], step: [step] }: OpView<typeof scf.Parallel>,
  symbols: SymbolTables,
): void {
  const b = Builder.before(operation);
  const math = new IndexMath(b);
  const count = math.value(math.tripCount(foldIndex(from), to, foldIndex(step)));
  const [zero, one] = [0, 1].map((number) => math.value(number));
  const usesStack = findOp(operation, (op) => op.hasTrait(AllocatesOnStack));
  const range = b.create(scf.For, {
    lowerBound: zero,
    upperBound: zero,
    step: one,
    region: b.region([zero.type], (b, [number]) => {
      const top = usesStack && b.value(llvm.StackSave, {});
      const inner = new IndexMath(b);
      ParallelLoop.match(operation)?.iterate(b, [inner.value(inner.dot([number], [foldIndex(step)], foldIndex(from)))]);
      if (top) b.create(llvm.StackRestore, { ptr: top });
      b.create(scf.Yield, {});
    }),
  }).operation;

  const outlining = new Outlining(range);
  const { offsets, size } = structLayout(typesOf(outlining.inputs));
  const field = (b: Builder, context: Value, i: number): Value => llvm.gep(b, context, offsets[i]);
  const name = defineBeside(
    operation,
    symbols,
    { suffix: "parallel", type: parallelBodyType },
    (b, [context, begin, end]) => {
      outlining.moveTo(
        b,
        outlining.inputs.map(({ type }, i) => llvm.load(b, type, field(b, context, i))),
      );
      scf.For.update(range, { lowerBound: begin, upperBound: end });
      return [];
    },
  );

  const top = b.value(llvm.StackSave, {});
  const context = llvm.alloca(b, math.value(size));
  for (const [i, input] of outlining.inputs.entries()) llvm.store(b, input, field(b, context, i));
  const body = b.value(func.Constant, { value: name, result: parallelBodyType });
  callRuntime(b, operation, targetFunctions.parallel, [body, context, count, one]);
  b.create(llvm.StackRestore, { ptr: top });
  operation.erase();
}

/**
 * The body of a parallel loop becomes a function of a range of iterations, which the ABI's parallel call gives to the
 * threads. What the body uses from outside reaches it through a context on the stack.
 */
export const outlineParallel = definePass({
  name: "outline-parallel",
  summary: "Runs the parallel loops that 'lower-parallel' leaves through the runtime, once memrefs are lowered.",
  run(root) {
    const symbols = new SymbolTables();
    for (const loop of collect(root, scf.Parallel)) {
      if (loop.step.length === 1 && loop.results.length === 0) outline(loop, symbols);
    }
  },
});

export const outlineParallelStep: Step = {
  name: "outline-parallel",
  stage: "std",
  after: ["lower-memref"],
  before: ["check-target-subset"],
  passes: () => [outlineParallel],
};
