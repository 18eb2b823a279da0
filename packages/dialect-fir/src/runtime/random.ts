// The seeds of Park and Miller's generator. It is two words of eight bytes: the next that it gives, and its state.
// They differ only after a seed is put, which is itself the next word.

import { type Box, intrinsicType } from "./box.ts";
import type { Procedures } from "./signatures.ts";
import type { Storage } from "./storage.ts";

export const MODULUS: number = 2 ** 31 - 1;
export const MULTIPLIER = 48271;

export function random(storage: Storage): Procedures {
  const word = intrinsicType("integer", 8);
  const restart = (generator: number, seed: bigint, isGiven: boolean): void => {
    const start = Number(BigInt.asUintN(64, seed) % BigInt(MODULUS)) || 1;
    const stepped = (start * MULTIPLIER) % MODULUS;
    const words = isGiven ? [seed, start] : [stepped, stepped];
    for (const [i, value] of words.entries()) storage.writer(word)(generator + 8 * i, value);
  };
  const seed = (generator: number, size?: Box, put?: Box, get?: Box): void => {
    if (size?.base) size.values = [1];
    else if (put?.base) restart(generator, BigInt(put.numbers[0]), true);
    else if (get?.base) get.values = [storage.reader(word)(generator)];
    else restart(generator, 1n, false);
  };
  return {
    RandomInit: (generator: number, isRepeatable: boolean) =>
      restart(generator, isRepeatable ? 1n : BigInt(Math.floor(Math.random() * MODULUS)), false),
    RandomSeed: seed,
    RandomSeedSize: seed,
    RandomSeedDefaultPut: seed,
    RandomSeedPut: (generator: number, put?: Box) => seed(generator, undefined, put),
    RandomSeedGet: (generator: number, get?: Box) => seed(generator, undefined, undefined, get),
  };
}
