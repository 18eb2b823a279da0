import type { NamedAttribute } from "../builtin/attribute.ts";
import type { Type } from "../builtin/type.ts";
import type { Block } from "../ir/block.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Value } from "../ir/value.ts";
import type { AttributeKind } from "./attribute-kinds.ts";
import type { TypeOf, TypeSpec } from "./type-constraints.ts";

export interface Optional<T> {
  readonly arity: "optional";
  readonly of: T;
}

export interface Variadic<T> {
  readonly arity: "variadic";
  readonly of: T;
}

export interface Defaulted<V> {
  readonly arity: "default";
  readonly of: AttributeKind<V>;
  readonly value: V;
  readonly stored: boolean;
}

/** An operand, result, attribute or parameter that may be absent. */
export function optional<const T>(of: T): Optional<T> {
  return { arity: "optional", of };
}

/** Any number of operands, results, regions, successors or parameter values. */
export function variadic<const T>(of: T): Variadic<T> {
  return { arity: "variadic", of };
}

/** An attribute that gets a value when none is given. The generic form shows it; formats leave it out. */
export function withDefault<V>(of: AttributeKind<V>, value: NoInfer<V>): Defaulted<V> {
  return { arity: "default", of, value, stored: true };
}

/** An attribute that may be absent, and then reads as `value`. */
export function impliedDefault<V>(of: AttributeKind<V>, value: NoInfer<V>): Defaulted<V> {
  return { arity: "default", of, value, stored: false };
}

/** How many blocks a region may have. */
export type RegionShape = "any" | "single-block" | "at-most-one-block";

export type ValueFields = Readonly<Record<string, TypeSpec | Optional<TypeSpec> | Variadic<TypeSpec>>>;
export type AttributeFields = Readonly<
  Record<string, AttributeKind<any> | Optional<AttributeKind<any>> | Defaulted<any>>
>;
export type RegionFields = Readonly<Record<string, RegionShape | Variadic<RegionShape>>>;
export type SuccessorFields = Readonly<Record<string, "block" | Variadic<"block">>>;

type Inner<F> = F extends { readonly arity: string; readonly of: infer T } ? T : F;
type Repeated<F, T> = F extends Variadic<unknown> ? readonly T[] : F extends Optional<unknown> ? T | undefined : T;

/** The plain value of an attribute or parameter field. */
export type FieldValue<F> = Repeated<F, Inner<F> extends AttributeKind<infer V> ? V : never>;

type Flatten<T> = { [K in keyof T]: T[K] } & {};

/** Makes the fields that may be absent, or have a default, optional. */
export type Given<Fields, Values extends Record<keyof Fields, unknown>> = {
  readonly [K in keyof Fields as Fields[K] extends { readonly arity: string } ? never : K]: Values[K];
} & {
  readonly [K in keyof Fields as Fields[K] extends { readonly arity: string } ? K : never]?: Values[K] | undefined;
};

/** An operation seen through its declaration: each field by name, with its type. */
export type ViewOf<O, R, A, G, S> = Flatten<
  { readonly operation: Operation } & { readonly [K in keyof O]: Repeated<O[K], Value<TypeOf<Inner<O[K]>>>> } & {
    readonly [K in keyof R]: Repeated<R[K], Value<TypeOf<Inner<R[K]>>>>;
  } & { readonly [K in keyof A]: FieldValue<A[K]> } & { readonly [K in keyof G]: Repeated<G[K], Region> } & {
    readonly [K in keyof S]: Repeated<S[K], Block>;
  }
>;

/** What a builder takes for an op. `attributes` adds attributes by name, declared or not. */
export type FieldsOf<O, R, A, G, S> = Flatten<
  Given<O, { [K in keyof O]: Repeated<O[K], Value> }> & { readonly [K in keyof R]?: Repeated<R[K], Type> } & Given<
      A,
      { [K in keyof A]: FieldValue<A[K]> }
    > & { readonly [K in keyof G]?: Repeated<G[K], Region> } & Given<S, { [K in keyof S]: Repeated<S[K], Block> }> & {
      readonly attributes?: readonly NamedAttribute[];
    }
>;

export type Arity = "single" | "optional" | "variadic" | "default";

/** One declared field, with its wrapper taken off. */
export interface Field<T> {
  readonly name: string;
  readonly arity: Arity;
  readonly of: T;
  readonly value?: unknown;
  readonly stored?: boolean;
}

export function listFields<T>(declared: Readonly<Record<string, any>> = {}): Field<T>[] {
  return Object.entries(declared).map(([name, field]) => ({
    name,
    arity: field.arity ?? "single",
    of: field.arity ? field.of : field,
    value: field.arity === "default" ? field.value : undefined,
    stored: field.stored,
  }));
}
