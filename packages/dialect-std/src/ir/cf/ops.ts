import {
  AnyType,
  BranchLike,
  DenseI32Array,
  defineOp,
  IntegerAttr,
  i1,
  type Operation,
  optional,
  Pure,
  Terminator,
  Text,
  type Use,
  type Value,
  variadic,
  writes,
} from "@terrace-ir/ir-core";

export const Assert = defineOp("cf.assert", {
  summary: "Stops the program with a message unless a condition holds.",
  operands: { arg: i1 },
  attributes: { msg: Text },
  format: "$arg `,` $msg attr-dict",
  effects: () => [writes()],
});

export const Branch = defineOp("cf.br", {
  summary: "Goes to a block.",
  operands: { destOperands: variadic(AnyType) },
  successors: { dest: "block" },
  traits: [Pure, Terminator],
  format: "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict",
  interfaces: (implement) => [
    implement(BranchLike, ({ operation }) => ({
      successorOperands: () => operation.operandUses,
      setSuccessorOperands: (_, values) => operation.setOperands(values),
      takenSuccessor: () => 0,
    })),
  ],
});

export const CondBranch = defineOp("cf.cond_br", {
  summary: "Goes to one of two blocks, by a condition.",
  operands: { condition: i1, trueDestOperands: variadic(AnyType), falseDestOperands: variadic(AnyType) },
  attributes: { branch_weights: optional(DenseI32Array) },
  successors: { trueDest: "block", falseDest: "block" },
  traits: [Pure, Terminator],
  format: `$condition (\`weights\` \`(\` $branch_weights^ \`)\`)? \`,\`
    $trueDest (\`(\` $trueDestOperands^ \`:\` type($trueDestOperands) \`)\`)? \`,\`
    $falseDest (\`(\` $falseDestOperands^ \`:\` type($falseDestOperands) \`)\`)? attr-dict`,
  verify({ branch_weights: weights }, op) {
    if (!weights?.length) return;
    if (weights.length !== 2) throw op.error(`expects a weight for each of its 2 successors, got ${weights.length}`);
    if (weights.every((weight) => weight === 0)) throw op.error("expects a weight that is not zero");
  },
  interfaces: (implement) => [
    implement(BranchLike, ({ operation, condition }) => ({
      successorOperands: (index) => armOperands(operation, index),
      setSuccessorOperands: (index, values) => setArmOperands(operation, index, values),
      takenSuccessor(constant) {
        const known = constant(condition);
        return known instanceof IntegerAttr ? Number(known.value === 0n) : undefined;
      },
    })),
  ],
});

function armOperands(op: Operation, index: number): Use[] {
  return CondBranch.uses(op, index === 0 ? "trueDestOperands" : "falseDestOperands");
}

function setArmOperands(op: Operation, index: number, values: readonly Value[]): void {
  CondBranch.update(op, index === 0 ? { trueDestOperands: values } : { falseDestOperands: values });
}
