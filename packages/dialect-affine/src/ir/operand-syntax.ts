import {
  AffineMap,
  AffineMapValue,
  affineSymbols,
  count,
  indexType,
  type Operation,
  type OpParser,
  type OpPrinter,
  parseValue,
  type Value,
} from "@terrace-ir/ir-core";
import { affineScopeOf, isValidDim, isValidSymbol } from "./scope.ts";
import type { ValueMap } from "./value-map.ts";

/** What a map and a set have in common. */
type Domain = Pick<AffineMap, "dimCount" | "symbolCount" | "inputCount">;

/** `(%i, %j)[%n]` */
export function parseInputs(p: OpParser, { dimCount, symbolCount }: Domain): Value[] {
  const dims = p.operands("(", ")");
  const symbols = p.at("[") ? p.operands("[", "]") : [];
  if (dims.length !== dimCount || symbols.length !== symbolCount) {
    const expected = `${count(dimCount, "dimension")} and ${count(symbolCount, "symbol")}`;
    throw p.opError(`expects ${expected}, got ${dims.length} and ${symbols.length}`);
  }
  return p.resolveAll([...dims, ...symbols], indexType);
}

export function printInputs(p: OpPrinter, { dimCount }: Domain, operands: readonly Value[]): string {
  const symbols = p.values(operands.slice(dimCount));
  return `(${p.values(operands.slice(0, dimCount))})${symbols && `[${symbols}]`}`;
}

/** `#map(%i)[%n]` */
export function parseValueMap(p: OpParser): ValueMap {
  const map = parseValue(AffineMapValue, p);
  return { map, operands: parseInputs(p, map) };
}

export function printValueMap(p: OpPrinter, { map, operands }: ValueMap): string {
  return p.attribute(AffineMapValue.encode(map)) + printInputs(p, map, operands);
}

/** `[%i + 1, symbol(%n)]` */
export function parseSubscripts(p: OpParser): ValueMap {
  const { map, operands } = p.affineSubscripts();
  return { map, operands: p.resolveAll(operands, indexType) };
}

export function printSubscripts(p: OpPrinter, memref: Value, { map, operands }: ValueMap): string {
  return `${p.value(memref)}[${p.affineSubscripts(map, operands)}]`;
}

/** `()[s0] -> (s0)` over one value. */
export function symbolBound(value: Value): ValueMap {
  return { map: AffineMap.get(0, 1, affineSymbols(1)), operands: [value] };
}

export function verifyInputCount(op: Operation, { inputCount }: Domain, operands: readonly Value[]): void {
  if (operands.length !== inputCount) {
    throw op.error(`expects ${count(inputCount, "operand")} for its dimensions and symbols, got ${operands.length}`);
  }
}

/** Holds the first `dimCount` operands to be dimensions, and the rest to be symbols. */
export function verifyAffineOperands(op: Operation, dimCount: number, operands: readonly Value[]): void {
  const scope = operands.length > 0 ? affineScopeOf(op) : undefined;
  for (const [i, value] of operands.entries()) {
    if (i < dimCount ? isValidDim(value, scope) : isValidSymbol(value, scope)) continue;
    const rule =
      i < dimCount
        ? "a dimension: it must be an affine induction variable, a symbol, or an affine.apply of such"
        : "a symbol: it must be a constant, or be computed only from values defined outside all loops";
    throw op.error(`cannot use an operand as ${rule}`).withNote("the operand is defined here", value.location);
  }
}
