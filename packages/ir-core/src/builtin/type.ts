import { TextPrinter } from "../text/text-printer.ts";
import { nextId } from "./uniquer.ts";

/** A type. Types are uniqued: compare them with `===`, and tell their kind with `instanceof`. */
export abstract class Type {
  /** Distinguishes the type from all other types and attributes, for use in keys. */
  readonly id: number = nextId();
  private spelling: string | undefined = undefined;

  /** The stem of the alias under which the type prints, if it has one. */
  get alias(): string | undefined {
    return undefined;
  }

  abstract print(p: TextPrinter): string;

  toString(): string {
    this.spelling ??= this.print(new TextPrinter());
    return this.spelling;
  }
}

/** Whether two lists hold the same items in the same order. */
export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
