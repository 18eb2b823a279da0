import type { Operation } from "../ir/operation.ts";

/** A fact about all operations of one definition, which passes can test and the verifier can hold them to. */
export interface Trait {
  readonly name: string;
  readonly implies: readonly Trait[];
  readonly verify?: (op: Operation) => void;
  /** @internal A bit of its own for each of the first traits, which are the core's, and 0 for later ones. */
  readonly bit: number;
}

let nextBit = 1;

export function defineTrait(
  name: string,
  { implies = [], verify }: Partial<Pick<Trait, "implies" | "verify">> = {},
): Trait {
  const bit = nextBit;
  nextBit = (nextBit << 1) & 0x3fffffff;
  return { name, implies, verify, bit };
}
