import { arith, func, scf } from "@terrace-ir/dialect-std";
import {
  applyConversion,
  Builder,
  canonicalize,
  collect,
  cse,
  definePass,
  findOp,
  indexType,
  inlineCalls,
  LoopLike,
  loopInvariantCodeMotion,
  mem2reg,
  type Operation,
  type OpView,
  option,
  type Pipeline,
  runPipeline,
  type Step,
  sccp,
} from "@terrace-ir/ir-core";
import { refuseSpecialBindings } from "../analysis/special-bindings.ts";
import * as fir from "../ir/index.ts";
import { eraseDeadOps, stripAnnotations } from "../transforms/annotations.ts";
import { forwardCounters } from "../transforms/counters.ts";
import { hoistLoads } from "../transforms/hoist-loads.ts";
import { expandIntrinsics } from "../transforms/intrinsics/expand.ts";
import { expandRandomNumbers } from "../transforms/intrinsics/random.ts";
import { widenSubscripts } from "../transforms/subscripts.ts";
import { closeProgram, eraseUnreachable, initializePointers } from "../transforms/whole-program.ts";
import { boxPatterns } from "./box-patterns.ts";
import { Boxes } from "./boxes.ts";
import { lowerControlFlow } from "./control-flow.ts";
import { DerivedTypes } from "./derived-types.ts";
import { Initializers } from "./initializers.ts";
import { isAggregate, partTypes } from "./layout.ts";
import { expandLibraryCalls } from "./library.ts";
import { Memory, memoryPatterns } from "./memory.ts";
import { loweredSignature, Procedures } from "./procedures.ts";
import { valuePatterns } from "./values.ts";
import { sealViews, Views } from "./views.ts";

/** The ops that patterns read the operands of. They stay until nothing uses them. */
const GATHERING = new Set<unknown>([fir.Shape, fir.ShapeShift, fir.Shift, fir.Slice, fir.FieldIndex]);

/** The largest procedure that is copied into the loops that call it. */
const MAX_INLINED_OPS = 120;

/** A procedure with loops stays, because only there is it known that its arguments do not overlap. */
function inlineSmallProcedures(module: Operation): void {
  const isSimple = ({ function_type, body }: OpView<typeof func.Func>): boolean =>
    !function_type.results.some(isAggregate) &&
    !findOp(body, (op) => fir.Declare.is(op) || LoopLike.match(op) !== undefined);
  const simple = new Set(
    collect(module, func.Func)
      .filter(isSimple)
      .map(({ sym_name }) => sym_name),
  );
  inlineCalls(module, {
    wants: (call, { size }) =>
      size <= MAX_INLINED_OPS &&
      simple.has(fir.Call.match(call)?.callee ?? "") &&
      call.closest((op) => scf.For.is(op)) !== undefined,
  });
}

function convertOps(module: Operation, types: DerivedTypes): void {
  const memory = new Memory(new Boxes(types));
  const procedures = new Procedures(module, memory);
  const initializers = new Initializers(module, types);
  const patterns = [
    ...procedures.patterns,
    ...memoryPatterns(memory, new Views(module)),
    ...boxPatterns(memory.boxes),
    ...valuePatterns(memory),
  ];
  const isLegal = (op: Operation): boolean | undefined => {
    const type = func.Func.match(op)?.function_type;
    if (type) return type === loweredSignature(type);
    if (op.definition.dialect !== "fir") return undefined;
    return GATHERING.has(op.definition) || fir.View.is(op) || (fir.Undef.is(op) && op.results[0].type === indexType);
  };
  const tables = module.regions[0].entry.operations.filter((op) => op.definition.dialect === "fir");
  const used = new Set(collect(module, fir.AddrOf).map(({ symbol }) => symbol));
  for (const global of collect(module, fir.Global)) if (used.has(global.sym_name)) initializers.lower(global);
  for (const op of tables) op.detach();
  applyConversion(module, { convertType: partTypes, isLegal, patterns });
  procedures.emitDispatchers();
  types.emit(initializers);
  for (const op of tables) op.erase();
  eraseDeadOps(module);
  for (const { operation } of collect(module, fir.Undef))
    operation.replaceWith([arith.index(Builder.before(operation), 0)]);
}

function isFortran(module: Operation): boolean {
  return findOp(module, (op) => op.definition.dialect === "fir" && !fir.View.is(op)) !== undefined;
}

export const lowerFir = definePass({
  name: "lower-fir",
  summary: "Lowers FIR to std, with loops over memrefs for the scheduler and calls of the Fortran runtime.",
  options: { plain: option.flag("Leaves out what only makes the program faster.") },
  run(module, { plain }) {
    if (!isFortran(module)) return;
    const run = (...passes: Pipeline): void => runPipeline(module, passes, { verifyEach: false });
    closeProgram(module);
    refuseSpecialBindings(module);
    stripAnnotations(module);
    expandLibraryCalls(module);
    eraseUnreachable(module);
    initializePointers(module);
    expandRandomNumbers(module);
    const types = new DerivedTypes(module);
    if (!plain) {
      forwardCounters(module);
      expandIntrinsics(module);
    }
    lowerControlFlow(module, types);
    if (!plain) {
      eraseDeadOps(module);
      run(mem2reg);
      inlineSmallProcedures(module);
      run(mem2reg, canonicalize);
      hoistLoads(module);
      widenSubscripts(module);
    }
    convertOps(module, types);
    if (!plain) run(sccp, canonicalize, cse, loopInvariantCodeMotion, cse);
    sealViews(module);
  },
});

export const lowerFirStep: Step = {
  name: "lower-fir",
  stage: "loops",
  before: ["lower-loops"],
  passes: ({ optimize }) => [lowerFir.with({ plain: optimize === 0 })],
};
