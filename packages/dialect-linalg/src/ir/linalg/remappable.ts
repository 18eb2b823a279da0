import {
  AffineMap,
  type AnyOpDefinition,
  AnyShaped,
  affineDim,
  defineOp,
  type Operation,
  optional,
  parseValue,
  sameItems,
  variadic,
} from "@terrace-ir/ir-core";
import { indexingMaps, type NamedView, parseNamed, printNamed, verifyArity } from "./named.ts";
import { applying, multiplyAdd } from "./payloads.ts";
import { ElementwiseKind, FUNCTIONS, TypeFn } from "./scalar-functions.ts";
import { iteratorsOf, shapeOf, structuredBehaviour, structuredFields } from "./structured.ts";
import { AffineMaps, parseIndexingMaps, printIndexingMaps } from "./syntax.ts";

// Named ops that take `indexing_maps`, to transpose and broadcast their operands.

interface Remapped extends NamedView {
  readonly indexing_maps: readonly AffineMap[] | undefined;
}

/** The positions of the loops that subscript an operand. */
function loopsOf(op: Operation, map: AffineMap): number[] {
  const loops = map.projectedDims;
  if (!loops) throw op.error(`subscripts its operands with distinct loops only, got ${map}`);
  return loops;
}

function verifyMapCount(op: Operation, maps: readonly AffineMap[]): void {
  if (maps.length !== 3) throw op.error(`expects 3 indexing maps, got ${maps.length}`);
}

/**
 * An input may swap its last two subscripts, or leave out any but the contracted one, which is the last loop. The
 * batch, if an input has it, stays first, and an input of a batch does not both swap and leave out.
 */
function verifyRemapping(op: Operation, given: readonly AffineMap[], usual: readonly AffineMap[]): void {
  verifyMapCount(op, given);
  const { dimCount } = usual[0];
  const isBatched = dimCount === 4;
  for (const i of [0, 1]) {
    const [loops, allowed] = [given[i], usual[i]].map((map) => loopsOf(op, map));
    const isOrdered = sameItems(
      loops,
      allowed.filter((loop) => loops.includes(loop)),
    );
    const fits =
      loops.every((loop) => allowed.includes(loop)) &&
      loops.includes(dimCount - 1) &&
      (!isBatched || isOrdered || (loops.length === 3 && loops[0] === 0));
    if (!fits) throw op.error(`cannot subscript input #${i} by ${given[i]}, which is no variant of ${usual[i]}`);
  }
  loopsOf(op, given[2]);
  if (isBatched && given[2] !== usual[2]) throw op.error(`must subscript its output by ${usual[2]}, got ${given[2]}`);
}

function matmul(name: string, summary: string, notation: string): AnyOpDefinition {
  const usual = (): AffineMap[] => indexingMaps(notation);
  return defineOp(`linalg.${name}`, {
    summary,
    ...structuredFields,
    attributes: { indexing_maps: optional(AffineMaps), cast: optional(TypeFn) },
    parse(p) {
      const maps = parseIndexingMaps(p) ?? usual();
      const fields = parseNamed(p, multiplyAdd);
      return {
        ...fields,
        attributes: [{ name: "indexing_maps", value: AffineMaps.encode(maps) }, ...fields.attributes],
      };
    },
    print(view, p) {
      const { indexing_maps: maps = usual() } = view;
      return (sameItems(maps, usual()) ? "" : printIndexingMaps(p, maps)) + printNamed(p, view, ["indexing_maps"]);
    },
    ...structuredBehaviour(
      ({ inputs, outputs, indexing_maps = usual() }: Remapped) => ({
        inputs,
        inits: outputs,
        indexingMaps: indexing_maps,
        iteratorTypes: iteratorsOf(usual()[2]),
      }),
      (view, op) => {
        verifyArity(view, multiplyAdd);
        verifyRemapping(op, view.indexing_maps ?? usual(), usual());
      },
    ),
  });
}

export const Matmul = matmul("matmul", "Adds a matrix product to its output.", "mnk: mk, kn -> mn");
export const BatchMatmul = matmul(
  "batch_matmul",
  "Adds a matrix product to each matrix of its output.",
  "bmnk: bmk, bkn -> bmn",
);
export const BatchReduceMatmul = matmul(
  "batch_reduce_matmul",
  "Adds all matrix products of a batch to its output.",
  "bmnk: bmk, bkn -> mn",
);

export const Contract = defineOp("linalg.contract", {
  summary: "Adds to its output any product of two operands that sums over loops which both share.",
  operands: structuredFields.operands,
  results: { result_tensors: variadic(AnyShaped) },
  attributes: { indexing_maps: AffineMaps, cast: optional(TypeFn) },
  regions: structuredFields.regions,
  parse(p) {
    const indexing_maps = parseIndexingMaps(p);
    if (!indexing_maps) throw p.opError("needs 'indexing_maps = [...]' before its operands");
    return { ...parseNamed(p, multiplyAdd), indexing_maps };
  },
  print: (view, p) => printIndexingMaps(p, view.indexing_maps) + printNamed(p, view, ["indexing_maps"]),
  ...structuredBehaviour(
    ({ inputs, outputs, indexing_maps = [] }: Remapped) => ({
      inputs,
      inits: outputs,
      indexingMaps: indexing_maps,
      iteratorTypes: iteratorsOf(indexing_maps[2] ?? AffineMap.identity(0)),
    }),
    (view, op) => {
      const { indexing_maps: maps = [] } = view;
      verifyArity(view, multiplyAdd);
      verifyMapCount(op, maps);
      const [left, right, output] = maps.map((map) => loopsOf(op, map));
      const lone = [...left, ...right].find((d) => !output.includes(d) && left.includes(d) !== right.includes(d));
      if (lone !== undefined) throw op.error(`sums over ${affineDim(lone)}, which only one input has`);
      if (left.every((loop) => output.includes(loop))) throw op.error("needs a loop that it sums over");
    },
  ),
});

function identityMaps({ inputs, outputs }: Omit<NamedView, "operation">): AffineMap[] {
  const map = AffineMap.identity(outputs.slice(-1).flatMap(shapeOf).length);
  return [...inputs, ...outputs].map(() => map);
}

export const Elementwise = defineOp("linalg.elementwise", {
  summary: "Applies a function to each element of operands that may be transposed or broadcast.",
  ...structuredFields,
  attributes: { kind: ElementwiseKind, indexing_maps: optional(AffineMaps) },
  parse(p) {
    p.expect("kind");
    p.expect("=");
    const kind = parseValue(ElementwiseKind, p);
    const maps = parseIndexingMaps(p);
    const fields = parseNamed(p, applying(FUNCTIONS[kind]));
    return { ...fields, kind, indexing_maps: maps ?? identityMaps(fields) };
  },
  print(view, p) {
    const { kind, indexing_maps: maps = identityMaps(view) } = view;
    const head = ` kind=${p.attribute(ElementwiseKind.encode(kind))}`;
    const remapping = sameItems(maps, identityMaps(view)) ? "" : printIndexingMaps(p, maps);
    return head + remapping + printNamed(p, view, ["kind", "indexing_maps"]);
  },
  ...structuredBehaviour(
    (view: Remapped & { readonly kind: keyof typeof FUNCTIONS }) => ({
      inputs: view.inputs,
      inits: view.outputs,
      indexingMaps: view.indexing_maps ?? identityMaps(view),
      iteratorTypes: view.outputs.flatMap(shapeOf).map(() => "parallel"),
    }),
    (view) => verifyArity(view, applying(FUNCTIONS[view.kind])),
  ),
});
