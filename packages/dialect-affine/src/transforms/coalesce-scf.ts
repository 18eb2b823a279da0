import { arith, scf } from "@terrace-ir/dialect-std";
import { type Block, Builder, collect, indexType, type Operation, type OpView, type Value } from "@terrace-ir/ir-core";

type Loop = OpView<typeof scf.For>;

/** Whether a loop's body only gives its carried values to one op as `inits`, and yields that op's `results`. */
export function handsThrough(body: Block, inits: readonly Value[], results: readonly Value[]): boolean {
  const [carried, yielded] = [body.arguments.slice(1), body.terminator.operands];
  return (
    inits.length === carried.length &&
    carried.every((value, i) => value === inits[i] && value.hasOneUse && yielded[i] === results[i])
  );
}

function countsIndices(loop: Loop): boolean {
  return loop.lowerBound.type === indexType && !loop.unsignedCmp;
}

/** The loop that is all of another's body, if its range is fixed outside `top` and it takes over the carried values. */
function boxedLoop(outer: Loop, top: Loop): Loop | undefined {
  const body = outer.region.entry;
  const inner = body.first?.next === body.last ? scf.For.match(body.first) : undefined;
  if (!inner || !countsIndices(outer) || !countsIndices(inner)) return undefined;
  const isFixed = [inner.lowerBound, inner.upperBound, inner.step].every((value) => !top.operation.defines(value));
  return isFixed && handsThrough(body, inner.initArgs, inner.results) ? inner : undefined;
}

/** The step of an inner loop need not be valid where the outer one never runs, so it is kept from being zero. */
function tripCount(b: Builder, { lowerBound, upperBound, step }: Loop): Value {
  const span = arith.maxsi(b, arith.subi(b, upperBound, lowerBound), arith.index(b, 0));
  return arith.ceildivsi(b, span, arith.maxsi(b, step, arith.index(b, 1)));
}

function coalesce(band: readonly Loop[]): void {
  const [{ operation, initArgs }] = band;
  const b = Builder.before(operation);
  const counts = band.map((loop) => tripCount(b, loop));
  const to = counts.reduce((product, count) => arith.muli(b, product, count));
  const body = band[band.length - 1].region.entry;
  const results = scf.forLoop(b, { from: 0, to, inits: initArgs }, (b, linear, carried) => {
    let outer = linear;
    for (const [k, { region, lowerBound, step }] of [...band.entries()].reverse()) {
      const position = k === 0 ? outer : arith.remui(b, outer, counts[k]);
      region.entry.arguments[0].replaceAllUsesWith(arith.addi(b, lowerBound, arith.muli(b, position, step)));
      if (k > 0) outer = arith.divui(b, outer, counts[k]);
    }
    for (const [i, value] of carried.entries()) body.arguments[i + 1].replaceAllUsesWith(value);
    for (const op of body.withoutTerminator) b.insert(op);
    return body.terminator.operands;
  });
  operation.replaceWith(results);
}

/** Turns each perfect nest of `scf.for` over a box into one loop, in the same order. */
export function coalesceCountedLoops(root: Operation): void {
  for (const top of collect(root, scf.For)) {
    if (!top.operation.block) continue;
    const band = [top];
    for (let inner = boxedLoop(top, top); inner; inner = boxedLoop(inner, top)) band.push(inner);
    if (band.length > 1) coalesce(band);
  }
}
