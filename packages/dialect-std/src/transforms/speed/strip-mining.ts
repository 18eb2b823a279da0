import { Builder, constantIndex, indexType, Mapping, type Operation, type OpView } from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as scf from "../../ir/scf/index.ts";

function stripMineFor(loop: OpView<typeof scf.For>, trips: number): Operation | undefined {
  const { operation, lowerBound, upperBound, step, initArgs, unsignedCmp } = loop;
  // A step that is not constant is taken to be far below 2^64.
  const known = constantIndex(step);
  if (known === undefined ? step.type !== indexType : known <= 0 || known * trips >= 2 ** (step.type.width - 1))
    return undefined;
  const b = Builder.after(operation);
  const length = arith.muli(b, step, arith.constant(b, step.type, trips));
  const uses = operation.results.map((result) => result.uses);
  const [, ...results] = scf.whileLoop(
    b,
    [lowerBound, ...initArgs],
    (b, args) => ({ condition: arith.cmpi(b, unsignedCmp ? "ult" : "slt", args[0], upperBound), args }),
    (b, [begin, ...carried]) => {
      // The distance to the end is exact as an unsigned number, so no bound overflows.
      const end = arith.addi(b, begin, arith.minui(b, arith.subi(b, upperBound, begin), length));
      scf.For.update(b.insert(operation), { lowerBound: begin, upperBound: end, initArgs: carried });
      return [end, ...operation.results];
    },
  );
  for (const [i, each] of uses.entries()) for (const use of each) use.set(results[i]);
  return operation;
}

/** Both new loops carry the outcome of the last test, so the inner one can stop after any iteration. */
function stripMineWhile(
  { operation, inits, before, after }: OpView<typeof scf.While>,
  trips: number,
): Operation | undefined {
  const b = Builder.before(operation);
  let inner: Operation | undefined;
  const [, ...results] = scf.whileLoop(
    b,
    b.cloneBody(before.entry, new Mapping(before.entry.arguments, inits)),
    (_, args) => ({ condition: args[0], args }),
    (b, state) => {
      const [fuel, ...reached] = scf.whileLoop(
        b,
        [arith.index(b, trips), ...state],
        (b, args) => ({ condition: arith.andi(b, args[1], arith.cmpi(b, "ne", args[0], arith.index(b, 0))), args }),
        (b, [fuel, , ...values]) => {
          const yielded = b.cloneBody(after.entry, new Mapping(after.entry.arguments, values));
          const tested = b.cloneBody(before.entry, new Mapping(before.entry.arguments, yielded));
          return [arith.subi(b, fuel, arith.index(b, 1)), ...tested];
        },
      );
      inner = fuel.definingOp;
      return reached;
    },
  );
  operation.replaceWith(results);
  return inner;
}

/** Splits a loop into one over chunks and one over up to `trips` iterations, and returns the second. It may decline. */
export function stripMine(op: Operation, trips: number): Operation | undefined {
  if (scf.For.is(op)) return stripMineFor(scf.For.view(op), trips);
  return scf.While.is(op) ? stripMineWhile(scf.While.view(op), trips) : undefined;
}
