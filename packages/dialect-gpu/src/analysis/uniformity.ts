import { scf } from "@terrace-ir/dialect-std";
import { isPure, type Operation, type Region, type Value, walk } from "@terrace-ir/ir-core";
import * as gpu from "../ir/index.ts";

const PER_INVOCATION = [gpu.ThreadId, gpu.GlobalId, gpu.LaneId, gpu.SubgroupId];

/** Which values of a kernel's body are the same for all invocations of a workgroup. In doubt, a value varies. */
export class Uniformity {
  private readonly varying = new Set<Value>();

  /** `varyingArguments` are those of the entry block that differ between invocations. */
  constructor(
    private readonly body: Region,
    varyingArguments: readonly Value[],
  ) {
    const defined = (regions: readonly Region[]): Value[] =>
      regions.flatMap((region) => region.blocks.flatMap((block) => block.arguments));
    for (const value of [...varyingArguments, ...body.blocks.slice(1).flatMap((block) => block.arguments)])
      this.varying.add(value);
    walk(body, (op) => {
      for (const value of [...op.results, ...defined(op.regions)]) this.varying.add(value);
    });
    walk(body, (op) => {
      const loop = scf.For.match(op);
      if (loop && this.hasUniformControl(op)) this.varying.delete(loop.region.entry.arguments[0]);
      if (op.regions.length > 0 || !isPure(op) || PER_INVOCATION.some((id) => id.is(op))) return;
      if (op.operands.every((operand) => this.isUniform(operand)))
        for (const result of op.results) this.varying.delete(result);
    });
  }

  /** The uniformity of a launch or a kernel function. */
  static of(kernel: Operation): Uniformity {
    const [body] = kernel.regions;
    const threadIds = gpu.Launch.is(kernel) ? body.entry.arguments.slice(3, 6) : [];
    return new Uniformity(body, [...threadIds, ...gpu.attributionsOf(kernel).private]);
  }

  isUniform(value: Value): boolean {
    return !this.varying.has(value);
  }

  /** Whether all invocations that reach a loop or a condition go the same way through it. */
  hasUniformControl(op: Operation): boolean {
    const [loop, choice] = [scf.For.match(op), scf.If.match(op)];
    const control = loop ? [loop.lowerBound, loop.upperBound, loop.step] : choice && [choice.condition];
    return control?.every((value) => this.isUniform(value)) ?? false;
  }

  /** Whether all invocations of a workgroup reach an op, or none does. */
  isConvergent(op: Operation): boolean {
    if (op.parentRegion === this.body) return op.block?.isEntry === true;
    return op.parentOp !== undefined && this.hasUniformControl(op.parentOp) && this.isConvergent(op.parentOp);
  }
}
