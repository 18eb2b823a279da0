// A row of nodes a, b, c becomes `block $c { block $b { a } b } c`, so that a forward branch leaves a block. A cycle
// becomes a `loop`. One with several entries starts with a jump on a variable that every branch to it sets.
import { cf } from "@terrace-ir/dialect-std";
import { Block, BranchLike, type Operation, type Region } from "@terrace-ir/ir-core";
import { br, brIf, type Code, END, Label, Local, loop, when } from "../binary/code.ts";
import { i32 } from "../binary/instructions.ts";
import type { Frame } from "./frame.ts";
import { switchOn } from "./structured-control.ts";

const MAX_LOOP_DEPTH = 400;

export const BRANCH_OPS: readonly string[] = [cf.Branch.name, cf.CondBranch.name, cf.Switch.name];

/** The code for a region of any number of blocks. */
export function controlFlowGraph(region: Region, frame: Frame): Code {
  /** How a branch reaches each block from the code that is being made. */
  const targets = new Map<Block, Label>();
  const selections = new Map<Block, Code>();
  const selectors = new Map<cf.Cycle, Local>();

  const terminator = (op: Operation, fallsInto: Label | undefined): Code => {
    const branch = BranchLike.match(op);
    if (!branch) return frame.operation(op);
    const edge = (index: number, isLast = false): Code => {
      const to = op.successors[index];
      const label = targets.get(to);
      const values = branch.successorOperands(index).map((use) => use.value);
      return [
        frame.pass(values, to.arguments),
        selections.get(to) ?? [],
        !label || (isLast && label === fallsInto) ? [] : br(label),
      ];
    };
    if (cf.Branch.is(op)) return edge(0, true);
    const flag = op.operand(0);
    if (cf.CondBranch.is(op)) {
      if (targets.get(op.successors[0]) === fallsInto) return [when(i32.eqz(frame.read(flag)), edge(1)), edge(0, true)];
      return [when(frame.read(flag), edge(0)), edge(1, true)];
    }
    const cases = cf.switchCases(op).map(({ value }) => value);
    return switchOn(flag, cases, [...cases.map((_, i) => edge(i + 1)), edge(0)], frame);
  };

  const row = (nodes: readonly cf.ForestNode[], dispatch?: (labelOf: (entry: Block) => Label) => Code): Code => {
    const labels = nodes.map(() => new Label("block"));
    const own = new Map<Block, Label>();
    for (const [i, node] of nodes.entries()) {
      if (node instanceof Block) own.set(node, labels[i]);
      const entries = node instanceof Block ? [node] : node.entries;
      // The entries of the cycle around keep leading to its start.
      for (const entry of entries) if (!targets.has(entry)) targets.set(entry, labels[i]);
      if (node instanceof Block || entries.length === 1) continue;
      const selector = new Local("i32");
      selectors.set(node, selector);
      for (const [index, entry] of entries.entries()) selections.set(entry, selector.set(i32.const(index)));
    }
    return [
      labels.toReversed().map((label) => label.open),
      dispatch?.((entry) => own.get(entry) ?? labels[0]) ?? [],
      nodes.map((node, i) => [
        END,
        node instanceof Block ? [frame.body(node), terminator(node.terminator, labels[i + 1])] : cycle(node),
      ]),
    ];
  };

  const cycle = (node: cf.Cycle): Code =>
    loop((again) => {
      for (const entry of node.entries) targets.set(entry, again);
      const selector = selectors.get(node);
      return row(
        node.nodes,
        selector && ((labelOf) => node.entries.map((entry, i) => brIf(labelOf(entry), i32.eq(selector, i32.const(i))))),
      );
    });

  if (region.blocks.length === 1) return [frame.body(region.entry), frame.operation(region.entry.terminator)];
  const forest = cf.loopForest(region, MAX_LOOP_DEPTH);
  if (!forest) throw region.entry.terminator.error(`leads to branches that form loops over ${MAX_LOOP_DEPTH} deep`);
  return row(forest);
}
