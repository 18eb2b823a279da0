import type { Box } from "./box.ts";
import type { Procedures } from "./signatures.ts";

const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 48271;

/** Park and Miller's generator, with the bits taken as Flang takes them, so that a seed gives the same numbers. */
export function random(): Procedures {
  let state = 1;
  /** A seed that was put or got is also the next word. */
  let held: number | undefined;
  const word = (): number => {
    const next = held;
    held = undefined;
    if (next !== undefined) return next;
    state = (state * MULTIPLIER) % MODULUS;
    return state;
  };
  const restart = (seed: number): void => {
    [state, held] = [seed % MODULUS || 1, undefined];
  };
  const single = (): number => ((word() >>> 7) % 2 ** 24) / 2 ** 24;
  const double = (): number => ((word() % 2 ** 31) * 2 ** 22 + ((word() % 2 ** 30) >>> 8)) / 2 ** 53;

  const size = (result: Box): void => {
    result.values = [1];
  };
  const put = ({ numbers: [seed] }: Box): void => {
    restart(seed >>> 0);
    held = seed >>> 0;
  };
  const get = (result: Box): void => {
    held = word();
    result.values = [held];
  };
  const seed = (count?: Box, given?: Box, wanted?: Box): void => {
    if (count?.base) size(count);
    else if (given?.base) put(given);
    else if (wanted?.base) get(wanted);
    else restart(1);
  };
  return {
    RandomNumber(harvest: Box) {
      harvest.values = Array.from({ length: harvest.count }, harvest.elementBytes === 4 ? single : double);
    },
    RandomInit: (isRepeatable: boolean) => restart(isRepeatable ? 1 : Math.floor(Math.random() * MODULUS)),
    RandomSeed: seed,
    RandomSeedSize: (count?: Box) => seed(count),
    RandomSeedPut: (given?: Box) => seed(undefined, given),
    RandomSeedGet: (wanted?: Box) => seed(undefined, undefined, wanted),
    RandomSeedDefaultPut: () => seed(),
  };
}
