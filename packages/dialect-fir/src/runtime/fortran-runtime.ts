// The host functions that `signatures.ts` declares.

import type { HostRuntime } from "@terrace-ir/dialect-std/abi";
import { allocation } from "./allocation.ts";
import { integerOf } from "./arithmetic.ts";
import { arrays } from "./arrays.ts";
import { assignment } from "./assignment.ts";
import { Box } from "./box.ts";
import { characters } from "./characters.ts";
import { Components } from "./components.ts";
import { statements } from "./io/statements.ts";
import { Units } from "./io/units.ts";
import { numbers } from "./numbers.ts";
import { random } from "./random.ts";
import { reductions } from "./reductions.ts";
import { type Procedures, SIGNATURES, type Signature } from "./signatures.ts";
import { specialFunctions } from "./special-functions.ts";
import { Storage } from "./storage.ts";
import { system } from "./system.ts";
import { temporaries } from "./temporaries.ts";

/** Gives a procedure the arguments that its signature describes, and adds the Fortran line to what it throws. */
function bind(
  storage: Storage,
  { inputs, result, procedure: name }: Signature,
  procedure: Procedures[string],
): (...raw: number[]) => unknown {
  const takesBoxes = inputs.includes("b");
  // The calls of an I/O statement have the line that its first call told.
  const hasLine = inputs.includes("@") || name.startsWith("io");
  return (...raw) => {
    const args: unknown[] = [];
    let [next, source] = [0, -1];
    for (const letter of inputs) {
      if (letter === "b") args.push(raw[next] ? new Box(storage, raw[next]) : undefined);
      else if (letter === "s") args.push({ address: raw[next], length: raw[++next] });
      else if (letter === "@") source = next++;
      else if (letter === "_") continue;
      else args.push(raw[next]);
      next++;
    }
    if (takesBoxes) storage.table = raw[next];
    if (source >= 0) [storage.sourceFile, storage.sourceLine] = [raw[source], raw[source + 1]];
    try {
      const value = Reflect.apply(procedure, undefined, args);
      if (result === "l") return integerOf(value);
      if (typeof value !== "bigint") return value;
      return Number(BigInt.asIntN(32, value));
    } catch (error) {
      if (error instanceof Error && hasLine && storage.sourceFile) {
        error.message += ` (${storage.host.readString(storage.sourceFile)}:${storage.sourceLine})`;
      }
      throw error;
    }
  };
}

const runtime: HostRuntime = (host) => {
  const storage = new Storage(host);
  const [components, units] = [new Components(storage), new Units(host)];
  const procedures: Procedures = {
    ...system(storage, units),
    ...allocation(storage, components),
    ...assignment(components),
    ...temporaries(storage, components),
    ...arrays(storage, components),
    ...reductions(storage),
    ...characters(storage),
    ...numbers(storage),
    ...specialFunctions(),
    ...random(storage),
    ...statements(storage, units),
  };
  return Object.fromEntries(
    [...SIGNATURES].map(([name, signature]) => [name, bind(storage, signature, procedures[signature.procedure])]),
  );
};

export default runtime;
