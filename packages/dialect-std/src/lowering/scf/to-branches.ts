import {
  Block,
  Builder,
  collect,
  definePass,
  i64,
  type Operation,
  type OpView,
  type Region,
  type Step,
  typesOf,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as cf from "../../ir/cf/index.ts";
import * as scf from "../../ir/scf/index.ts";
import { ParallelLoop } from "./parallel-loop.ts";

const STRUCTURED = [scf.For, scf.If, scf.While, scf.IndexSwitch, scf.ExecuteRegion];

function isStructured(op: Operation): boolean {
  return STRUCTURED.some((kind) => kind.is(op));
}

function takesManyBlocks({ definition, regions }: Operation): boolean {
  const shapes = Object.values(definition.spec.regions ?? {});
  return regions.length > 0 && (!definition.isRegistered || shapes.every((shape) => shape === "any"));
}

/** Takes the blocks out of a region, from the last, which costs nothing. */
function takeBlocks(region: Region): Block[] {
  const blocks = [...region.blocks];
  for (const block of blocks.toReversed()) region.remove(block);
  return blocks;
}

/** Lays a region's blocks out anew, from the first to the last, with the blocks of its structured ops between them. */
class Flattening {
  constructor(
    private readonly region: Region,
    private readonly lowers: (op: Operation) => boolean,
  ) {}

  run(): void {
    for (const block of takeBlocks(this.region)) this.place(block);
  }

  /** Appends a block, and returns its terminator, which may end up in a later block. */
  private place(block: Block): Operation {
    const { operations, terminator } = block;
    let current = this.region.append(block);
    for (const op of operations) op.detach();
    for (const op of operations) {
      if (!(isStructured(op) && this.lowers(op))) current.insert(op);
      else {
        const exit = new Block([], op.location);
        op.replaceWith(this.lower(op, new Builder(op.context, op.location, current), exit));
        current = this.region.append(exit);
      }
    }
    return terminator;
  }

  /** Ends the block of `b` with a way into the op, whose blocks lead to `exit`. Returns what stands for its results. */
  private lower(op: Operation, b: Builder, exit: Block): readonly Value[] {
    const loop = scf.For.match(op);
    if (loop) return this.lowerFor(loop, b, exit);
    const whileLoop = scf.While.match(op);
    if (whileLoop) return this.lowerWhile(whileLoop, b, exit);

    const entries = op.regions.map((region) => ({ block: region.blocks[0] ?? exit }));
    const [branch, choice] = [scf.If.match(op), scf.IndexSwitch.match(op)];
    if (branch) cf.condBr(b, branch.condition, entries[0], entries[1]);
    else if (choice) {
      const cases = choice.cases.map((value, i) => ({ value: BigInt(value), ...entries[i + 1] }));
      cf.switchOn(b, arith.indexCast(b, choice.arg, i64), entries[0], cases);
    } else cf.br(b, entries[0].block);
    for (const block of op.regions.flatMap(takeBlocks)) {
      const terminator = this.place(block);
      if (scf.Yield.is(terminator)) jump(terminator, exit);
    }
    return op.results.map(({ type }) => exit.addArgument(type, op.location));
  }

  private lowerFor(loop: OpView<typeof scf.For>, b: Builder, exit: Block): readonly Value[] {
    const [body] = takeBlocks(loop.region);
    const test = this.region.append(new Block(typesOf(body.arguments), b.location));
    const [counter, ...carried] = test.arguments;
    for (const argument of body.arguments) argument.replaceAllUsesWith(test.arguments[argument.index]);
    body.eraseArguments(() => true);
    cf.br(b, test, [loop.lowerBound, ...loop.initArgs]);
    const goesOn = arith.cmpi(b.atEnd(test), loop.unsignedCmp ? "ult" : "slt", counter, loop.upperBound);
    cf.condBr(b.atEnd(test), goesOn, { block: body }, { block: exit });
    const terminator = this.place(body);
    jump(terminator, test, [arith.addi(Builder.before(terminator), counter, loop.step)]);
    return carried;
  }

  private lowerWhile(loop: OpView<typeof scf.While>, b: Builder, exit: Block): readonly Value[] {
    const [before, after] = [loop.before, loop.after].flatMap(takeBlocks);
    cf.br(b, before, loop.inits);
    const { operation, condition, args } = scf.Condition.view(this.place(before));
    cf.condBr(Builder.before(operation), condition, { block: after, operands: args }, { block: exit });
    operation.erase();
    jump(this.place(after), before);
    return args;
  }
}

function jump(terminator: Operation, target: Block, leading: readonly Value[] = []): void {
  cf.br(Builder.before(terminator), target, [...leading, ...terminator.operands]);
  terminator.erase();
}

function lowerToBranches(root: Operation, lowers: (op: Operation) => boolean): void {
  walk(root, (op) => {
    if (!takesManyBlocks(op)) return;
    for (const region of op.regions) {
      const hasWork = region.blocks.some((block) =>
        block.operations.some((each) => isStructured(each) && lowers(each)),
      );
      if (hasWork) new Flattening(region, lowers).run();
    }
  });
}

/** An op stays where the region around it can have only one block, and so does a `forall` on tensors. */
export const convertScfToCf = definePass({
  name: "convert-scf-to-cf",
  summary: "Turns structured control flow into blocks and branches. Parallel loops become serial.",
  run(root) {
    for (const loop of collect(root, ParallelLoop)) loop.serialize();
    lowerToBranches(root, () => true);
  },
});

export const lowerExecuteRegion = definePass({
  name: "lower-execute-region",
  summary: "Inlines each 'scf.execute_region'. For one of many blocks, the ops around it become branches too.",
  run(root) {
    const doomed = new Set<Operation>();
    for (const { operation, region } of collect(root, scf.ExecuteRegion)) {
      if (region.blocks.length === 1 && scf.Yield.is(region.entry.last)) {
        operation.replaceWith(region.entry.inlineBefore(operation));
      } else for (let op: Operation | undefined = operation; op && !doomed.has(op); op = op.parentOp) doomed.add(op);
    }
    if (doomed.size > 0) lowerToBranches(root, (op) => doomed.has(op));
  },
});

export const lowerExecuteRegionStep: Step = {
  name: "lower-execute-region",
  stage: "std",
  after: ["lower-memref", "outline-parallel"],
  before: ["check-target-subset"],
  passes: () => [lowerExecuteRegion],
};
