import type { Random } from "./random.ts";

export type Kind = "whole" | "half" | "number" | "index" | "flag";
export type Datum = readonly number[];
export type Environment = Map<string, Datum>;
export type Step = (values: Environment, printed: number[]) => void;

export const TYPES = { whole: "tensor<8xi32>", half: "tensor<4xi32>", number: "i32", index: "index", flag: "i1" };
export const LENGTHS = { whole: 8, half: 4 };
export type TensorKind = keyof typeof LENGTHS;

export interface Variable<K extends Kind = Kind> {
  readonly name: string;
  readonly kind: K;
}

export interface Callee {
  readonly name: string;
  readonly inputs: readonly TensorKind[];
  readonly outputs: readonly TensorKind[];
  call(args: readonly Datum[], printed: number[]): Datum[];
}

export interface Shared {
  readonly random: Random;
  readonly callees: Callee[];
  names: number;
}

export const names = (variables: readonly Variable[]): string => variables.map(({ name }) => name).join(", ");
export const types = (variables: readonly Variable[]): string => variables.map(({ kind }) => TYPES[kind]).join(", ");
export const typed = (variables: readonly Variable[]): string => `${names(variables)} : ${types(variables)}`;
export const declared = (variables: readonly Variable[]): string => variables.map((each) => typed([each])).join(", ");
export const read = (values: Environment, { name }: Variable): Datum => values.get(name) ?? [];
export const MAP = "affine_map<(i) -> (i)>";

export function bind(values: Environment, variables: readonly Variable[], data: readonly Datum[]): void {
  for (const [i, { name }] of variables.entries()) values.set(name, data[i]);
}

export type Body = (values: Environment, printed: number[], args: readonly Datum[]) => Datum[];

export const readAll = (values: Environment, variables: readonly Variable[]): Datum[] =>
  variables.map((each) => read(values, each));

export function assignments(args: readonly Variable[], inits: readonly Variable[]): string {
  return args.map(({ name }, i) => `${name} = ${inits[i].name}`).join(", ");
}

/** Four elements of a whole tensor. */
export interface Box {
  readonly offset: Variable | number;
  readonly stride: number;
}

export function boxText({ offset, stride }: Box): string {
  return `[${typeof offset === "number" ? offset : offset.name}] [4] [${stride}]`;
}

export function positions({ offset, stride }: Box, values: Environment): number[] {
  return [0, 1, 2, 3].map((i) => (typeof offset === "number" ? offset : read(values, offset)[0]) + i * stride);
}
