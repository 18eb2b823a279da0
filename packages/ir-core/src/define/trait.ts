import type { Operation } from "../ir/operation.ts";

/** A fact about all operations of one definition, which passes can test and the verifier can hold them to. */
export interface Trait {
  readonly name: string;
  readonly implies: readonly Trait[];
  readonly verify?: (op: Operation) => void;
}

export function defineTrait(name: string, { implies = [], verify }: Partial<Omit<Trait, "name">> = {}): Trait {
  return { name, implies, verify };
}
