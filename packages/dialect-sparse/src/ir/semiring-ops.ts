import {
  AnyType,
  ConstantLike,
  defineOp,
  Flag,
  hasParent,
  i1,
  type Operation,
  Pure,
  type Region,
  ReturnLike,
  sameItems,
  type Type,
  typesOf,
  typeVariable,
  variadic,
} from "@terrace-ir/ir-core";

const PARENTS = ["binary", "unary", "reduce", "select", "foreach", "iterate", "coiterate"];

export const Yield = defineOp("sparse_tensor.yield", {
  summary: "Ends a region of a sparse_tensor op, and gives it values.",
  operands: { results: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent(...PARENTS.map((name) => `sparse_tensor.${name}`))],
  format: "$results attr-dict `:` type($results)",
});

/** Checks what a region takes and yields. An empty region passes. */
export function verifyRegion(
  op: Operation,
  name: string,
  region: Region,
  inputs: readonly Type[],
  outputs: readonly Type[],
): void {
  if (region.isEmpty) return;
  const { arguments: args, last } = region.entry;
  const list = (types: readonly Type[]): string => `(${types.join(", ")})`;
  if (!sameItems(typesOf(args), inputs))
    throw op.error(`expects its ${name} to take ${list(inputs)}, got ${list(typesOf(args))}`);
  const yielded = Yield.match(last)?.results;
  if (!yielded) throw op.error(`expects its ${name} to end in 'sparse_tensor.yield'`);
  if (!sameItems(typesOf(yielded), outputs))
    throw op.error(`expects its ${name} to yield ${list(outputs)}, got ${list(typesOf(yielded))}`);
}

export const Binary = defineOp("sparse_tensor.binary", {
  summary:
    "In a kernel, says what to compute where both operands are stored, and where only one is. An empty region gives no entry.",
  operands: { x: AnyType, y: AnyType },
  results: { output: AnyType },
  attributes: { left_identity: Flag, right_identity: Flag },
  regions: { overlapRegion: "at-most-one-block", leftRegion: "at-most-one-block", rightRegion: "at-most-one-block" },
  traits: [Pure],
  format:
    "$x `,` $y `:` attr-dict type($x) `,` type($y) `to` type($output) `\\n` `overlap` `=` $overlapRegion `\\n` " +
    "`left` `=` (`identity` $left_identity^):($leftRegion)? `\\n` `right` `=` (`identity` $right_identity^):($rightRegion)?",
  verify({ x, y, output, overlapRegion, leftRegion, rightRegion, left_identity, right_identity }, op) {
    verifyRegion(op, "overlap region", overlapRegion, [x.type, y.type], [output.type]);
    verifyRegion(op, "left region", leftRegion, [x.type], [output.type]);
    verifyRegion(op, "right region", rightRegion, [y.type], [output.type]);
    if ((left_identity && x.type !== output.type) || (right_identity && y.type !== output.type))
      throw op.error(`has 'identity' for an operand that is not of its result's type ${output.type}`);
  },
});

export const Unary = defineOp("sparse_tensor.unary", {
  summary:
    "In a kernel, says what to compute where the operand is stored, and where it is not. An empty region gives no entry.",
  operands: { x: AnyType },
  results: { output: AnyType },
  regions: { presentRegion: "at-most-one-block", absentRegion: "at-most-one-block" },
  traits: [Pure],
  format:
    "$x attr-dict `:` type($x) `to` type($output) `\\n` `present` `=` $presentRegion `\\n` `absent` `=` $absentRegion",
  verify({ x, output, presentRegion, absentRegion }, op) {
    verifyRegion(op, "present region", presentRegion, [x.type], [output.type]);
    verifyRegion(op, "absent region", absentRegion, [], [output.type]);
    const absent = absentRegion.blocks.at(0)?.terminator.operands[0];
    const isLocal = absent && (absent.block === op.block || absent.block === absentRegion.entry);
    if (isLocal && !absent.definingOp?.hasTrait(ConstantLike))
      throw op.error("expects its absent region to yield a constant, or a value from outside the kernel");
  },
});

const T = typeVariable(AnyType);

export const Reduce = defineOp("sparse_tensor.reduce", {
  summary: "In a kernel, combines stored values only, starting from an identity.",
  operands: { x: T, y: T, identity: T },
  results: { output: T },
  regions: { region: "single-block" },
  traits: [Pure],
  format: "$x `,` $y `,` $identity attr-dict `:` type($output) $region",
  verify: ({ x: { type }, region }, op) => verifyRegion(op, "region", region, [type, type], [type]),
});

export const Select = defineOp("sparse_tensor.select", {
  summary: "In a kernel, keeps the stored values for which its region yields true.",
  operands: { x: T },
  results: { output: T },
  regions: { region: "single-block" },
  traits: [Pure],
  format: "$x attr-dict `:` type($x) $region",
  verify: ({ x, region }, op) => verifyRegion(op, "region", region, [x.type], [i1]),
});
