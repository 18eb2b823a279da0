import {
  applyPatterns,
  collect,
  definePass,
  Mapping,
  type Operation,
  type Region,
  UnrealizedConversionCast,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import { disjunction, NOWHERE, ordered } from "../analysis/lattice.ts";
import { CoIterate, ExtractIterSpace, ExtractVal, Iterate, members } from "../ir/iteration-ops.ts";
import { isUnique } from "../ir/levels.ts";
import { load, type Range } from "./emit/arrays.ts";
import { Code } from "./emit/code.ts";
import { levelIterator } from "./loops/level-iterator.ts";
import { merge } from "./loops/merge.ts";
import type { StoredLevel } from "./storage/level-formats.ts";
import { only, storageOf } from "./storage/storage.ts";

/** Each set of spaces may need a loop of its own. */
const MAX_SPACES = 6;

/** An iterator is the run of positions at which it stands. A cast holds them until its uses are lowered. */
function positionsOf(c: Code, iterator: Value): Range {
  const [begin, end] = UnrealizedConversionCast.producing(iterator)?.inputs ?? [];
  if (!end) throw c.near.error("can only be lowered with the iterators of the loops around it");
  return { begin, end };
}

interface Space {
  readonly levels: readonly StoredLevel[];
  /** Whether the last of these levels has no singleton below it, so that equal coordinates are separate entries. */
  readonly endsRuns: boolean;
  readonly parent: Range;
}

function spaceOf(c: Code, value: Value): Space {
  const space = ExtractIterSpace.producing(value);
  if (!space)
    throw c.near.error(
      "can only be lowered with spaces that come straight from 'sparse_tensor.extract_iteration_space'",
    );
  const { tensor, parentIter, loLvl, hiLvl } = space;
  const { levels } = storageOf(c, tensor);
  const endsRuns = levels[hiLvl]?.type.format !== "singleton";
  return { levels: levels.slice(loLvl, hiLvl), endsRuns, parent: parentIter ? positionsOf(c, parentIter) : only(c, 0) };
}

interface IterationLoop {
  readonly operation: Operation;
  readonly iterSpaces: readonly Value[];
  readonly initArgs: readonly Value[];
  readonly crdUsedLvls: number;
  readonly cases: readonly number[];
  readonly caseRegions: readonly Region[];
}

function lowerLoop({ operation, iterSpaces, initArgs, crdUsedLvls, cases, caseRegions }: IterationLoop): void {
  if (iterSpaces.length > MAX_SPACES) throw operation.error(`can be lowered for at most ${MAX_SPACES} spaces`);
  const c = Code.before(operation);
  const spaces = iterSpaces.map((space) => spaceOf(c, space));
  const carried = initArgs.map((init) => c.variable(init));

  const runCase = (coordinates: readonly Value[], runs: readonly (Range | undefined)[]): void => {
    const set = ordered(cases).find((each) => members(each).every((s) => runs[s]));
    if (set === undefined) return;
    const { entry } = caseRegions[cases.indexOf(set)];
    const args = [...carried.map(({ value }) => value), ...members(crdUsedLvls).map((l) => coordinates[l])];
    for (const run of members(set).flatMap((s) => runs[s] ?? [])) {
      const outputs = [entry.arguments[args.length].type];
      args.push(...c.b.create(UnrealizedConversionCast, { inputs: [run.begin, run.end], outputs }).outputs);
    }
    for (const [i, value] of c.b.cloneBody(entry, new Mapping(entry.arguments, args)).entries())
      carried[i].value = value;
  };

  /** Dense levels are located, so only the others take part in the merge. */
  const descend = (coordinates: readonly Value[], parents: readonly (Range | undefined)[]): void => {
    const l = coordinates.length;
    if (l === spaces[0].levels.length) {
      runCase(coordinates, parents);
      return;
    }
    const live = parents.flatMap((parent, s) => (parent ? [{ s, parent, level: spaces[s].levels[l] }] : []));
    const walked = live.filter(({ level }) => !level.format.locate);
    const possible = cases.filter((set) => members(set).every((s) => parents[s]));
    const points = possible.map((set) =>
      walked.reduce((bits, { s }, t) => bits + (members(set).includes(s) ? 2 ** t : 0), 0),
    );
    const iterators = walked.map(({ s, level, parent }) => {
      const isLast = l === spaces[s].levels.length - 1 && spaces[s].endsRuns;
      return { ...levelIterator(c, level, parent), isUnique: isUnique(level.type) || isLast };
    });
    const lattice = ordered(points.map((point) => [point]).reduce(disjunction, NOWHERE));
    merge(c, iterators, lattice, { begin: c.index(0), end: spaces[0].levels[l].size }, (coordinate, steps) => {
      const children: (Range | undefined)[] = spaces.map(() => undefined);
      for (const [t, { positions }] of steps) children[walked[t].s] = positions;
      for (const { s, level, parent } of live) {
        const position = level.format.locate?.(c, level, parent.begin, coordinate);
        if (position) children[s] = only(c, position);
      }
      descend([...coordinates, coordinate], children);
    });
  };

  descend(
    [],
    spaces.map(({ parent }) => parent),
  );
  operation.replaceWith(carried.map(({ value }) => value));
}

function loopOf(op: Operation): IterationLoop | undefined {
  const single = Iterate.match(op);
  if (!single) return CoIterate.match(op);
  const { iterSpace, initArgs, crdUsedLvls, region } = single;
  return { operation: op, iterSpaces: [iterSpace], initArgs, crdUsedLvls, cases: [1], caseRegions: [region] };
}

/** Outer loops go first, since they make the iterators of inner ones. Each round lowers one more level of nesting. */
export function lowerIteration(root: Operation): void {
  for (;;) {
    const loops: IterationLoop[] = [];
    walk(root, (op) => {
      const loop = loopOf(op);
      return loop && loops.push(loop) && "skip";
    });
    if (loops.length === 0) break;
    for (const loop of loops) lowerLoop(loop);
  }
  for (const { operation, tensor, iterator } of collect(root, ExtractVal)) {
    const c = Code.before(operation);
    operation.replaceWith([load(c, storageOf(c, tensor).values, positionsOf(c, iterator).begin)]);
  }
}

export const lowerSparseIterationToScf = definePass({
  name: "lower-sparse-iteration-to-scf",
  summary: "Lowers iterate and coiterate to loops of scf over the arrays of their tensors.",
  run(root) {
    lowerIteration(root);
    applyPatterns(root, []);
  },
});
