import { llvm } from "@terrace-ir/dialect-std";
import { bf16, f16, type OpView, TerraceError, type Type } from "@terrace-ir/ir-core";
import { brIf, type Code, Local, loop, select, site } from "../binary/code.ts";
import { atomicAccess, f32, f64 } from "../binary/instructions.ts";
import { type Address, type Frame, type Rules, rule } from "./frame.ts";
import { INT32, INT64, integerOps, truncated } from "./integers.ts";
import { representationOf, type Scalar } from "./representation.ts";
import { bitcast, compareIntegers } from "./scalar-rules.ts";

/** How a scalar is held, and the integer in whose form atomic instructions take it. */
function atomicForm(type: Type): { readonly scalar: Scalar; readonly bits: Scalar } {
  const scalar = representationOf(type);
  if (scalar.valueType === "v128") throw new TerraceError(`an atomic access cannot take a ${type}`);
  return { scalar, bits: !scalar.isFloat ? scalar : scalar.bytes === 4 ? INT32 : INT64 };
}

export function atomicLoad(type: Type, { base, offset }: Address): Code {
  const { scalar, bits } = atomicForm(type);
  return bitcast(truncated(atomicAccess(scalar.bytes).load(base, offset), bits), bits, scalar);
}

export function atomicStore(type: Type, { base, offset }: Address, value: Code): Code {
  const { scalar, bits } = atomicForm(type);
  return atomicAccess(scalar.bytes).store(base, offset, bitcast(value, scalar, bits));
}

type Update = OpView<typeof llvm.AtomicRMW>;

function combine(operator: Update["bin_op"], old: Code, value: Code, type: Scalar): Code {
  const [integer, float] = [integerOps(type), type.valueType === "f32" ? f32 : f64];
  const pick = (predicate: "sgt" | "slt" | "ugt" | "ult") => (): Code =>
    select(compareIntegers(predicate, old, value, type), old, value);
  const unlessNaN = (extreme: Code): Code =>
    select(float.ne(old, old), value, select(float.ne(value, value), old, extreme));
  const forms: Record<Update["bin_op"], () => Code> = {
    xchg: () => value,
    add: () => truncated(integer.add(old, value), type),
    sub: () => truncated(integer.sub(old, value), type),
    _and: () => integer.and(old, value),
    _or: () => integer.or(old, value),
    _xor: () => integer.xor(old, value),
    nand: () => truncated(integer.xor(integer.and(old, value), integer.const(-1)), type),
    max: pick("sgt"),
    min: pick("slt"),
    umax: pick("ugt"),
    umin: pick("ult"),
    fadd: () => float.add(old, value),
    fsub: () => float.sub(old, value),
    fmaximum: () => float.max(old, value),
    fminimum: () => float.min(old, value),
    fmax: () => unlessNaN(float.max(old, value)),
    fmin: () => unlessNaN(float.min(old, value)),
  };
  return forms[operator]();
}

function update({ bin_op, ptr, val, res, operation }: Update, frame: Frame): Code {
  const { scalar, bits } = atomicForm(val.type);
  const isHalf = val.type === f16 || val.type === bf16;
  if (bin_op !== "xchg" && (isHalf || bin_op.startsWith("f") !== scalar.isFloat))
    throw operation.error(`cannot run '${bin_op}' on ${val.type}`);
  const atomic = atomicAccess(scalar.bytes);
  const [address, value] = frame.readAll([ptr, val]);
  const direct = (["add", "sub", "and", "or", "xor", "xchg"] as const).find((name) => name === bin_op.replace("_", ""));
  if (direct && scalar.width === 8 * scalar.bytes)
    return frame.define(res, bitcast(atomic[direct](address, 0, bitcast(value, scalar, bits)), bits, scalar));

  const [seen, old] = [new Local(bits.valueType), frame.local(res)];
  const combined = bitcast(combine(bin_op, old, value, scalar), scalar, bits);
  return loop((again) => [
    seen.set(atomic.load(address)),
    old.set(bitcast(truncated(seen, bits), bits, scalar)),
    brIf(again, integerOps(bits).ne(atomic.cmpxchg(address, 0, seen, combined), seen)),
  ]);
}

export const atomicRules: Rules = [
  rule(llvm.AtomicRMW, (view, frame) => [site(view.operation.location), update(view, frame)]),
  rule(llvm.AtomicCmpXchg, ({ ptr, cmp, val, res, operation }, frame) => {
    const { scalar, bits } = atomicForm(val.type);
    const [expected, value] = frame.readAll([cmp, val]).map((code) => bitcast(code, scalar, bits));
    const old = new Local(bits.valueType);
    frame.members.set(res, [bitcast(old, bits, scalar), integerOps(bits).eq(old, expected)]);
    return [site(operation.location), old.set(atomicAccess(scalar.bytes).cmpxchg(frame.read(ptr), 0, expected, value))];
  }),
  rule(llvm.ExtractValue, ({ container, position: [index], res, operation }, frame) => {
    const member = frame.members.get(container)?.[index];
    if (!member) throw operation.error("can run only on the result of 'llvm.cmpxchg'");
    return frame.define(res, member);
  }),
];
