import { arith, cf, memref, scf } from "@terrace-ir/dialect-std";
import { alignUp, sizeOf } from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  collect,
  DYNAMIC,
  i8,
  Mapping,
  MemRefType,
  type Operation,
  type OpView,
  type Region,
  type Value,
  walkPostOrder,
} from "@terrace-ir/ir-core";
import { Uniformity } from "../../analysis/uniformity.ts";
import * as gpu from "../../ir/index.ts";
import { isExchange } from "./exchanges.ts";
import type { Workgroup } from "./workgroup.ts";

/** The barriers and exchanges of a kernel, and the ops around them, inner ones first. */
function findCuts(kernel: Region): Set<Operation> {
  const cuts = new Set<Operation>();
  walkPostOrder(kernel, (op) => {
    const contains = op.regions.some((region) =>
      region.blocks.some((block) => block.operations.some((inner) => cuts.has(inner))),
    );
    if (contains || gpu.Barrier.is(op) || isExchange(op)) cuts.add(op);
  });
  return cuts;
}

function switchToIfs({ operation, arg, cases, caseRegions, defaultRegion }: OpView<typeof scf.IndexSwitch>): void {
  const from = (b: Builder, i: number): readonly Value[] => {
    const take = (inner: Builder, region: Region): Value[] => inner.cloneBody(region.entry, new Mapping());
    if (i === cases.length) return take(b, defaultRegion);
    const matches = arith.cmpi(b, "eq", arg, arith.index(b, cases[i]));
    return scf.ifThen(
      b,
      matches,
      (inner) => take(inner, caseRegions[i]),
      (inner) => from(inner, i + 1),
    );
  };
  operation.replaceWith(from(Builder.before(operation), 0));
}

function forToWhile({
  operation,
  lowerBound,
  upperBound,
  step,
  initArgs,
  unsignedCmp,
  region,
}: OpView<typeof scf.For>): void {
  const results = scf.whileLoop(
    Builder.before(operation),
    [lowerBound, ...initArgs],
    (b, args) => ({ condition: arith.cmpi(b, unsignedCmp ? "ult" : "slt", args[0], upperBound), args }),
    (b, args) => [
      arith.addi(b, args[0], step),
      ...b.cloneBody(region.entry, new Mapping(region.entry.arguments, args)),
    ],
  );
  operation.replaceWith(results.slice(1));
}

/** Leaves only `scf.if`, `scf.while` and `scf.for` with uniform bounds around the cuts. */
function structure(kernel: Region): void {
  for (const op of findCuts(kernel)) {
    const choice = scf.IndexSwitch.match(op);
    if (choice) switchToIfs(choice);
    else if (scf.ExecuteRegion.is(op) || memref.AllocaScope.is(op)) {
      if (!cf.liftToScf(op.regions[0]))
        throw op.error("has branches around a barrier or a shuffle that cannot be structured");
      op.replaceWith(op.regions[0].entry.inlineBefore(op));
    } else if (op.regions.length > 0 && ![scf.If, scf.For, scf.While].some((definition) => definition.is(op))) {
      throw op.error("cannot contain a barrier, a shuffle or a reduction");
    }
  }
  const uniformity = new Uniformity(kernel, kernel.entry.arguments);
  for (const op of findCuts(kernel)) {
    const loop = scf.For.match(op);
    if (loop && !uniformity.hasUniformControl(op)) forToWhile(loop);
  }
}

/** Gives each invocation a slice of one buffer in place of a stack allocation that must outlast a cut. */
function sliceStack(
  { operation, memref: { type } }: OpView<typeof memref.Alloca>,
  workgroup: Workgroup,
  invocation: Value,
): void {
  if (!type.hasStaticShape || type.layout) {
    throw operation.error("needs a static shape and no layout in a kernel with barriers, shuffles or reductions");
  }
  const { start } = workgroup;
  const bytes = arith.index(start, alignUp(type.elementCount * sizeOf(type.elementType), 16));
  const all = MemRefType.get([DYNAMIC], i8, undefined, type.memorySpace);
  const source = workgroup.allocate(all, [arith.muli(start, bytes, workgroup.invocations)]);
  const b = Builder.before(operation);
  operation.replaceWith([b.value(memref.View, { source, byte_shift: arith.muli(b, invocation, bytes), result: type })]);
}

/** Readies a kernel to be cut, and returns the cuts with the ops around them. */
export function prepareCuts(kernel: Region, workgroup: Workgroup): Set<Operation> {
  structure(kernel);
  const cuts = findCuts(kernel);
  if (cuts.size === 0) return cuts;
  for (const allocation of collect(kernel, memref.Alloca)) {
    const { parentOp, parentRegion } = allocation.operation;
    if (parentRegion === kernel || (parentOp && cuts.has(parentOp)))
      sliceStack(allocation, workgroup, kernel.entry.arguments[3]);
  }
  return cuts;
}
