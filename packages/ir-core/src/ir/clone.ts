import { Block } from "./block.ts";
import { Operation } from "./operation.ts";
import { Region } from "./region.ts";
import type { Value } from "./value.ts";

/** What stands for each value and block in a copy. Whatever is not mapped stands for itself. */
export class Mapping {
  private readonly values = new Map<Value, Value>();
  private readonly blocks = new Map<Block, Block>();

  constructor(from: readonly Value[] = [], to: readonly Value[] = []) {
    this.setAll(from, to);
  }

  set(from: Value, to: Value): void {
    this.values.set(from, to);
  }

  setAll(from: readonly Value[], to: readonly Value[]): void {
    for (let i = 0; i < from.length; i++) this.values.set(from[i], to[i]);
  }

  has(value: Value): boolean {
    return this.values.has(value);
  }

  get(value: Value): Value {
    return this.values.get(value) ?? value;
  }

  getAll(values: readonly Value[]): Value[] {
    return values.map((value) => this.get(value));
  }

  setBlock(from: Block, to: Block): void {
    this.blocks.set(from, to);
  }

  getBlock(block: Block): Block {
    return this.blocks.get(block) ?? block;
  }
}

type Copies = [original: Operation, copy: Operation][];

function copyOp(op: Operation, mapping: Mapping, copies: Copies): Operation {
  const copy = new Operation(op.context, op.definition, op.location, {
    resultTypes: op.resultTypes,
    attributes: op.attributes,
    regions: op.regions.map((region) => copyRegion(region, mapping, copies)),
    successors: op.successors.map((block) => mapping.getBlock(block)),
  });
  mapping.setAll(op.results, copy.results);
  copies.push([op, copy]);
  return copy;
}

function copyRegion(region: Region, mapping: Mapping, copies: Copies): Region {
  const copy = new Region();
  for (const block of region.blocks) {
    const twin = copy.append(new Block());
    for (const argument of block.arguments) mapping.set(argument, twin.addArgument(argument.type, argument.location));
    mapping.setBlock(block, twin);
  }
  region.blocks.forEach((block, index) => {
    for (let op = block.first; op; op = op.next) copy.blocks[index].insert(copyOp(op, mapping, copies));
  });
  return copy;
}

/** Operands are wired last, because a use may stand before its definition in the order of blocks. */
function wired<T>(mapping: Mapping, copy: (copies: Copies) => T): T {
  const copies: Copies = [];
  const result = copy(copies);
  for (const [original, twin] of copies) twin.setOperands(mapping.getAll(original.operands));
  return result;
}

/** A detached deep copy. `mapping` substitutes operands, and learns the copy of each value. */
export function cloneOp(op: Operation, mapping: Mapping = new Mapping()): Operation {
  return wired(mapping, (copies) => copyOp(op, mapping, copies));
}

export function cloneRegion(region: Region, mapping: Mapping = new Mapping()): Region {
  return wired(mapping, (copies) => copyRegion(region, mapping, copies));
}
