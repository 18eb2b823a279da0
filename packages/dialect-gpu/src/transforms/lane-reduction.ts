import { arith, scf } from "@terrace-ir/dialect-std";
import { type Builder, i32, Mapping, type Region, type Value } from "@terrace-ir/ir-core";
import * as gpu from "../ir/index.ts";

/** Combines two values where a condition holds, and otherwise gives the first. */
export type Combine = (b: Builder, lhs: Value, rhs: Value, condition?: Value) => Value;

export function combineByName(name: gpu.Reduction): Combine {
  return (b, lhs, rhs, condition) => {
    const kind = gpu.reductionKind(name, lhs.type);
    if (!kind) throw new TypeError(`'${name}' does not reduce ${lhs.type}`);
    const combined = arith.combine(b, kind, lhs, rhs);
    return condition ? arith.select(b, condition, combined, lhs) : combined;
  };
}

/** A body may trap, so it never runs on the value of a lane that is not there. */
export function combineByBody(body: Region): Combine {
  const inline = (b: Builder, lhs: Value, rhs: Value): readonly Value[] =>
    body.blocks.length === 1
      ? b.cloneBody(body.entry, new Mapping(body.entry.arguments, [lhs, rhs]))
      : scf.executeCopy(b, body, [lhs, rhs], [lhs.type]).results;
  return (b, lhs, rhs, condition) =>
    (condition
      ? scf.ifThen(
          b,
          condition,
          (inner) => inline(inner, lhs, rhs),
          () => [lhs],
        )
      : inline(b, lhs, rhs))[0];
}

/** Some lanes of a subgroup: `size` of them, `stride` apart, among the first `width`. */
export interface Lanes {
  readonly size: number;
  readonly stride?: number;
  /** An i32. */
  readonly width: Value;
}

/**
 * Reduces by XOR shuffles. Where all lanes are there, each gets the result. Otherwise the first does: every lane that it
 * reads is the first of its own half, so it never misses a value.
 */
export function reduceLanes(b: Builder, value: Value, { size, stride = 1, width }: Lanes, combine: Combine): Value {
  const isFull = Number(arith.constantInteger(width) ?? -1) % (size * stride) === 0;
  let reduced = value;
  for (let distance = stride; distance < size * stride; distance *= 2) {
    const offset = arith.constant(b, i32, distance);
    const { shuffleResult, valid } = b.create(gpu.Shuffle, { mode: "xor", value: reduced, offset, width });
    reduced = combine(b, reduced, shuffleResult, isFull ? undefined : valid);
  }
  return reduced;
}

/** Where an invocation stands in its workgroup. All are of type index. */
export interface Position {
  readonly invocation: Value;
  readonly invocations: Value;
  readonly lane: Value;
  /** How many lanes of its subgroup are there, as an i32. */
  readonly width: Value;
}

export function locateInvocation(
  b: Builder,
  subgroupSize: number,
  knownSizes: readonly number[] | undefined,
): Position {
  const sizes = gpu.blockSizes(b, knownSizes);
  const invocation = gpu.linearId(b, gpu.perAxis(b, gpu.ThreadId), sizes);
  const invocations = gpu.product(b, sizes);
  const full = arith.index(b, subgroupSize);
  const lane = arith.remui(b, invocation, full);
  const isWhole = Number(arith.constantInteger(invocations) ?? -1) % subgroupSize === 0;
  const present = isWhole ? full : arith.minui(b, arith.subi(b, invocations, arith.subi(b, invocation, lane)), full);
  return { invocation, invocations, lane, width: arith.indexCast(b, present, i32) };
}
