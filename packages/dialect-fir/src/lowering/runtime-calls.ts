import { arith, llvm } from "@terrace-ir/dialect-std";
import { callRuntime, type HostFunction, type HostRuntime, type RuntimeModule } from "@terrace-ir/dialect-std/abi";
import {
  type Builder,
  FunctionType,
  f32,
  f64,
  i1,
  i8,
  i16,
  i32,
  i64,
  indexType,
  isScalar,
  type Operation,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { SIGNATURES, type Signature } from "../runtime/signatures.ts";
import type { DerivedTypes } from "./derived-types.ts";

const module: RuntimeModule<HostRuntime> = {
  load: () => import("../runtime/fortran-runtime.ts"),
  url: () => import.meta.resolve("#runtime"),
};

const TYPES: Readonly<Record<string, readonly Type[]>> = {
  p: [llvm.ptr],
  b: [llvm.ptr],
  s: [llvm.ptr, indexType],
  "@": [llvm.ptr, i32],
  t: [i1],
  c: [i8],
  h: [i16],
  i: [i32],
  n: [indexType],
  l: [i64],
  f: [f32],
  d: [f64],
  _: [],
};

/** A function that takes boxes also takes the table of derived types, last. */
function hostFunction(name: string, { inputs, result }: Signature): HostFunction {
  const types = (letters: string): Type[] => [...letters].flatMap((letter) => TYPES[letter]);
  const type = FunctionType.get(types(inputs.includes("b") ? `${inputs}p` : inputs), types(result));
  return { name, type, module, mode: "caller-only" };
}

export function fortranFunctions(): HostFunction[] {
  return [...SIGNATURES].map(([name, signature]) => hostFunction(name, signature));
}

export function isFortranRuntime(name: string): boolean {
  return SIGNATURES.has(name);
}

/** Calls the runtime with the arguments that Flang passes, but for those that it has no use for. */
export function callFortranRuntime(
  b: Builder,
  op: Operation,
  name: string,
  args: readonly Value[],
  types: DerivedTypes,
): Value[] {
  const signature = SIGNATURES.get(name) ?? { inputs: "", result: "", procedure: "" };
  const wanted = [...signature.inputs].flatMap<Type | undefined>((letter) =>
    letter === "_" ? [undefined] : TYPES[letter],
  );
  const callee = hostFunction(name, signature);
  const fits = (given: Type, type: Type | undefined): boolean =>
    !type || given === type || (isScalar(given) && isScalar(type));
  if (
    wanted.length !== args.length ||
    !wanted.every((type, i) => fits(args[i].type, type)) ||
    op.results.length > callee.type.results.length
  ) {
    throw op.error(`calls @${name} with other types than Flang 22's runtime takes`);
  }
  const passed = wanted.flatMap((type, i) => (type ? arith.convert(b, args[i], type) : []));
  const results = callRuntime(b, op, callee, signature.inputs.includes("b") ? [...passed, types.address(b)] : passed);
  return op.resultTypes.map((type, i) => (isScalar(type) ? arith.convert(b, results[i], type) : results[i]));
}
