import { formsOf, type Reference } from "../model/expression.ts";
import type { Variable } from "../model/linear.ts";
import { bytesOf } from "../model/vectors.ts";
import { MACHINE } from "./machine.ts";

export interface Footprint {
  readonly lines: number;
  /** The lines, with those counted more that lie in runs too short for a prefetcher. */
  readonly weighted: number;
}

/** A prefetcher follows a run of memory after about this many lines. */
const LINES_TO_PREFETCH = 3;

/** The cache lines that a reference touches while each counter takes `span(counter)` consecutive values. */
export function footprintOf(reference: Reference, span: (variable: Variable) => number): Footprint {
  const { memref, element } = reference.buffer;
  const { lineBytes } = MACHINE;
  const forms = formsOf(reference);
  let run = bytesOf(element);
  let runs = 1;
  let isJoined = !memref || memref.type.strided?.strides.at(-1) === 1;
  for (let d = forms.length - 1; d >= 0; d--) {
    const rest = reference.subscripts[d - reference.copy.length]?.rest;
    let [reach, points] = [1, 1];
    for (const [variable, coefficient] of forms[d].terms) {
      reach += Math.abs(coefficient) * (span(variable) - 1);
      points *= span(variable);
    }
    const isDense = reach * run <= points * Math.max(run, lineBytes);
    if (isJoined && isDense) run *= reach;
    else runs *= Math.min(reach, points);
    for (const variable of rest?.variables ?? []) runs *= span(variable);
    const size = memref ? memref.type.shape[d] : reach;
    isJoined &&= isDense && !memref?.type.layout && size > 0 && reach > 0.8 * size;
  }
  const length = 1 + (run - bytesOf(element)) / lineBytes;
  return { lines: runs * length, weighted: runs * (length + Math.min(length, LINES_TO_PREFETCH)) };
}
