import { arith, memref, scf } from "@terrace-ir/dialect-std";
import { collect, isScalar, MemRefType, type Operation, type Value } from "@terrace-ir/ir-core";
import { lengthOf, loadIndex } from "../emit/arrays.ts";
import { Code } from "../emit/code.ts";

const LINE_BYTES = 64;
/** How many entries are fetched together, how many lines of each in one step, and in how many steps at most. */
const [BATCH, LINES, STEPS] = [32, 4, 4];
/** Rows that lie closer together than this are likely to be in a cache. */
const NEAR_BYTES = 1 << 20;

/** The array of coordinates that a value is loaded from, at a position. */
function coordinatesOf(coordinate: Value, position: Value): Value | undefined {
  const load = memref.Load.producing(arith.IndexCastUI.producing(coordinate)?.in ?? coordinate);
  return load?.indices.length === 1 && load.indices[0] === position ? load.memref : undefined;
}

/**
 * For a dense loop that reads a row of a matrix for each entry of the sparse loop around it. The work on one row fills the
 * processor's window, so it would wait for memory once for each. A batch of prefetches waits once for all:
 *
 *     for (each multiple b of 32 among the positions) if (column[b] is far from column[b + 31])
 *       for (p from b to b + 32) prefetch B[column[p], :]
 *     for (p of row) for (j < n) ... B[column[p], j]
 *
 * A batch goes on into the positions of the next rows, which are often short.
 */
export function prefetchRows(operation: Operation): void {
  const [dense, sparse] = [scf.For.view(operation), scf.For.match(operation.parentOp)];
  if (!sparse) return;
  const isOutside = (value: Value): boolean => !sparse.operation.defines(value);
  for (const { memref: matrix, indices } of collect(operation, memref.Load)) {
    const { elementType, layout } = matrix.as(MemRefType).type;
    const isRow = indices.length === 2 && indices[1] === dense.region.entry.arguments[0] && !layout;
    const coordinates = isRow ? coordinatesOf(indices[0], sparse.region.entry.arguments[0]) : undefined;
    if (
      !coordinates ||
      !isScalar(elementType) ||
      ![matrix, coordinates, dense.lowerBound, dense.upperBound].every(isOutside)
    )
      continue;
    const c = Code.before(sparse.operation);
    const perLine = LINE_BYTES / 2 ** Math.ceil(Math.log2(Math.max(1, elementType.width / 8)));
    const batch = (first: Value): void => {
      const end = c.min(c.add(first, BATCH), lengthOf(c, coordinates));
      const [x, y] = [first, c.sub(end, 1)].map((position) => loadIndex(c, coordinates, position));
      const distance = c.mul(c.sub(c.max(x, y), c.min(x, y)), memref.dim(c.b, matrix, 1));
      const step = (column: Value): void => {
        c.for(first, end, (position) => {
          const row = loadIndex(c, coordinates, position);
          for (let line = 0; line < LINES; line++) {
            const place = { memref: matrix, indices: [row, c.add(column, line * perLine)] };
            c.b.create(memref.Prefetch, { ...place, isWrite: false, localityHint: 3, isDataCache: true });
          }
        });
      };
      c.if(c.lt((NEAR_BYTES / LINE_BYTES) * perLine, distance), () => {
        const last = c.min(dense.upperBound, c.add(dense.lowerBound, STEPS * LINES * perLine));
        c.for(dense.lowerBound, last, step, LINES * perLine);
      });
    };
    c.for(c.mul(c.div(c.add(sparse.lowerBound, BATCH - 1), BATCH), BATCH), sparse.upperBound, batch, BATCH);
  }
}
