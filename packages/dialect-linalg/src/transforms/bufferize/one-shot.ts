import { func } from "@terrace-ir/dialect-std";
import {
  applyPatterns,
  Builder,
  CallGraph,
  collect,
  DictionaryAttr,
  definePass,
  FunctionLike,
  FunctionType,
  findOp,
  IntegerAttr,
  type Operation,
  option,
  SymbolRefAttr,
  SymbolTables,
  type Type,
  TypeAttr,
} from "@terrace-ir/ir-core";
import { isTensor } from "../../ir/tensor/index.ts";
import { decompositions } from "../decompose/index.ts";
import { LAYOUTS, ModulePlan } from "./functions.ts";
import { Rewriter } from "./rewrite.ts";
import { forgetConstants } from "./std-models.ts";

function mentionsTensor(type: Type): boolean {
  return type instanceof FunctionType ? [...type.inputs, ...type.results].some(mentionsTensor) : isTensor(type);
}

/** Whether there is a tensor anywhere in an op. */
export function hasTensors(root: Operation): boolean {
  const holds = (op: Operation): boolean =>
    op.results.some(({ type }) => mentionsTensor(type)) ||
    op.regions.some(({ blocks }) => blocks.some((block) => block.arguments.some(({ type }) => mentionsTensor(type)))) ||
    (op.regions.length > 0 && mentionsTensor(FunctionLike.match(op)?.type ?? FunctionType.get([], [])));
  return findOp(root, holds) !== undefined;
}

export const oneShotBufferize = definePass({
  name: "one-shot-bufferize",
  summary: "Gives each tensor a buffer, and writes it in place wherever no later read would see the write.",
  options: {
    bufferizeFunctionBoundaries: option.flag("Makes functions take and return buffers."),
    functionBoundaryTypeConversion: option.choice("The layout of the buffers that functions take and return.", LAYOUTS),
    allowUnknownOps: option.flag("Leaves ops that cannot be bufferized on tensors, instead of failing."),
    allowReturnAllocsFromLoops: option.flag("Has no effect: a loop may always yield a new buffer."),
    copyBeforeWrite: option.flag("Copies at every write."),
  },
  run(root, options) {
    const working = new Set(collect(root, FunctionLike).flatMap(({ operation: op }) => (hasTensors(op) ? [op] : [])));
    if (working.size === 0) return;
    for (const fn of working) applyPatterns(fn, decompositions, { fold: false });
    const module = new ModulePlan(root, (fn) => working.has(fn), options);
    try {
      for (const fn of module.functions) {
        const plan = module.plans.get(fn.operation);
        if (plan) new Rewriter(fn, plan, module, options.allowUnknownOps).run();
      }
    } finally {
      for (const { operation } of module.functions) if (operation.parentOp) forgetConstants(operation.parentOp);
    }
    for (const operation of options.bufferizeFunctionBoundaries ? working : []) {
      const type = module.signatureOf(operation);
      if (type) operation.setAttribute("function_type", TypeAttr.get(type));
    }
  },
});

const READ_ONLY = { name: "bufferization.writable", value: IntegerAttr.bool(false) };

/** Callers outside the module keep their arguments, and own the results. Callers inside go on working in place. */
export const protectPublicArguments = definePass({
  name: "protect-public-arguments",
  summary: "Marks the tensor arguments of public functions as not writable, for callers outside the module only.",
  run(root) {
    const symbols = new SymbolTables();
    for (const { model, callers } of new CallGraph(root).functions) {
      const inner = func.Func.match(model.operation);
      if (!inner || (inner.sym_visibility ?? "public") !== "public" || !model.type.inputs.some(isTensor)) continue;
      const { operation, arg_attrs } = inner;
      const { name, type } = model;
      let entry = operation;
      if (callers.length > 0) {
        const table = symbols.nearest(operation);
        const callee = table.freshName(`${name}_in_place`);
        func.Func.update(operation, { sym_name: callee, sym_visibility: "private" });
        for (const caller of callers) caller.operation.setAttribute("callee", SymbolRefAttr.get(callee));
        entry = func.define(Builder.after(operation), { name, type }, (b, args) =>
          func.call(b, callee, args, type.results),
        );
      }
      const attributes = type.inputs.map((input, i) => {
        const others = arg_attrs?.[i].entries.filter((each) => each.name !== READ_ONLY.name) ?? [];
        return DictionaryAttr.get(isTensor(input) ? [...others, READ_ONLY] : others);
      });
      func.Func.update(entry, { arg_attrs: attributes });
    }
  },
});
