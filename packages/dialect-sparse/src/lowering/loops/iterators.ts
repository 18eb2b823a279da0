import { type Builder, indexType, typesOf, type Value } from "@terrace-ir/ir-core";
import { CoIterate, ExtractIterSpace, ExtractVal, Iterate, members } from "../../ir/iteration-ops.ts";
import { Yield } from "../../ir/semiring-ops.ts";
import { IteratorType } from "../../ir/types.ts";
import type { Code, LoopBody } from "../emit/code.ts";
import type { EmitStrategy } from "./strategy.ts";

function terminate(b: Builder, results: readonly Value[]): void {
  b.create(Yield, { results });
}

/** Loops of `sparse_tensor.iterate` and `coiterate`. Every level must be walked whole, by a loop of its own. */
export function iteratorStrategy(c: Code, tensors: readonly Value[]): EmitStrategy<Value | undefined> {
  return {
    root: undefined,
    loop({ drivers, cases = [], coordinates, counted, body }) {
      if (drivers.length === 0) return counted(coordinates, (coordinate) => body(coordinate, []), "dense");
      const iterSpaces = drivers.map(
        ({ operand, cursor: { at, depth } }) =>
          c.b.create(ExtractIterSpace, { tensor: tensors[operand], parentIter: at, loLvl: depth, hiLvl: depth + 1 })
            .extractedSpace,
      );
      const bodies = cases.map((set): LoopBody => {
        const active = members(set);
        return {
          types: [indexType, ...active.map((t) => IteratorType.get(iterSpaces[t].type.parameters))],
          fill: ([coordinate, ...iterators]) =>
            body(
              coordinate,
              drivers.map(({ cursor }, t) =>
                active.includes(t)
                  ? { depth: cursor.depth + 1, at: iterators[active.indexOf(t)], present: true }
                  : undefined,
              ),
            ),
        };
      });
      c.loop(bodies, {
        carriedFirst: true,
        terminate,
        create(initArgs, caseRegions) {
          const shared = { initArgs, results: typesOf(initArgs), crdUsedLvls: 1 };
          return drivers.length === 1 && !cases.includes(0)
            ? c.b.create(Iterate, { ...shared, iterSpace: iterSpaces[0], region: caseRegions[0] }).operation
            : c.b.create(CoIterate, { ...shared, iterSpaces, cases, caseRegions }).operation;
        },
      });
    },
    value(operand, iterator) {
      if (!iterator) throw new TypeError("a sparse tensor has at least one level");
      return c.b.create(ExtractVal, { tensor: tensors[operand], iterator }).result;
    },
  };
}
