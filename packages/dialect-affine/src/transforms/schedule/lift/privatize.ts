import { memref } from "@terrace-ir/dialect-std";
import type { Operation } from "@terrace-ir/ir-core";
import type { Legality } from "../../../analysis/legality.ts";
import * as affine from "../../../ir/index.ts";
import { implies } from "../model/domain.ts";
import { type Buffer, newTemporary, type Reference, Rewriter, restsOf, variablesOf } from "../model/expression.ts";
import { Linear, type Variable } from "../model/linear.ts";
import { commonDepth, type Statement } from "../model/statement.ts";

/** The statements that use a buffer in one loop, each iteration of which writes what it reads. */
interface Web {
  readonly statements: readonly Statement[];
  /** How many loops stand around it, its own included. */
  readonly depth: number;
}

/** Keeping the last iteration apart pays only where there are more than a few. */
const MIN_PEELED_EXTENT = 8;

function usesOf(statement: Statement, buffer: Buffer): Reference[] {
  return statement.references.filter((reference) => reference.buffer === buffer);
}

/** Whether `writer` has stored the element each time that `reader` reads it, in the same iteration of `depth` loops. */
function covers(writer: Statement, reader: Statement, read: Reference, depth: number): boolean {
  const common = commonDepth(writer, reader);
  if (writer.target.buffer !== read.buffer || writer.position >= reader.position || common < depth) return false;
  const own = writer.loops.slice(common);
  const solved = new Map<Variable, Linear>();
  for (const [d, { form }] of writer.target.subscripts.entries()) {
    const gap = read.subscripts[d].form.minus(form.substitute(solved));
    const unknown = own.filter((variable) => gap.coefficient(variable) !== 0);
    const sign = unknown.length === 1 ? gap.coefficient(unknown[0]) : 0;
    if (Math.abs(sign) === 1) solved.set(unknown[0], gap.without(unknown[0]).times(-sign));
    else if (gap.terms.size > 0 || gap.constant !== 0) return false;
  }
  return solved.size === own.length && writer.domain.every((each) => implies(reader.domain, each.substitute(solved)));
}

function isCovered({ statements, depth }: Web, buffer: Buffer): boolean {
  return statements.every((reader) =>
    reader.reads.every(
      (read) => read.buffer !== buffer || statements.some((writer) => covers(writer, reader, read, depth)),
    ),
  );
}

/** The statements in each loop that stands inside `depth` others. */
function loopsAt(statements: readonly Statement[], depth: number): Web[] {
  const loops = new Set(statements.flatMap(({ loops }) => loops[depth] ?? []));
  return [...loops].map((loop) => ({
    statements: statements.filter(({ loops }) => loops[depth] === loop),
    depth: depth + 1,
  }));
}

/** The innermost webs that together hold all reads of a buffer, if there are such. */
function websOf(whole: Web, buffer: Buffer): Web[] | undefined {
  const isReader = ({ reads }: Statement): boolean => reads.some((read) => read.buffer === buffer);
  if (whole.statements.every((statement) => statement.loops.length > whole.depth || !isReader(statement))) {
    const inner = loopsAt(whole.statements, whole.depth).filter(({ statements }) => statements.some(isReader));
    const webs = inner.map((loop) => websOf(loop, buffer));
    if (webs.every((each) => each !== undefined)) return webs.flat();
  }
  return whole.depth > 0 && isCovered(whole, buffer) ? [whole] : undefined;
}

/** Whether all iterations of a web's loops use the same elements, so that it is the buffer that ties them together. */
function isReused({ statements, depth }: Web, buffer: Buffer): boolean {
  const loops = statements[0].loops.slice(0, depth);
  return statements.every((statement) =>
    usesOf(statement, buffer).every((use) => !loops.some((loop) => variablesOf(use).has(loop))),
  );
}

/** Whether nothing but the statements reads a buffer. */
function isLocal({ memref: value }: Buffer, statements: readonly Statement[]): boolean {
  const read = new Set(statements.flatMap(({ reads }) => reads.map(({ access }) => access?.op)));
  const isHarmless = (op: Operation): boolean =>
    read.has(op) || memref.Dealloc.is(op) || ((affine.Store.is(op) || memref.Store.is(op)) && op.operand(0) !== value);
  const op = value?.definingOp;
  return (memref.Alloc.is(op) || memref.Alloca.is(op)) && !!value?.users.every(isHarmless);
}

/**
 * For a web whose buffer may be read afterwards: the constraint that leaves out the last iteration of the outermost loop,
 * if that iteration writes all that the others do.
 */
function beforeLast({ statements, depth }: Web, buffer: Buffer): Linear | undefined {
  const [outermost] = statements[0].loops;
  const bounds = statements.map(({ domain }) => domain.filter((each) => each.coefficient(outermost) !== 0));
  const ends = bounds[0].filter((each) => each.coefficient(outermost) < 0);
  const isOwn = (each: Linear): boolean => each.variables.every((other) => other === outermost || other.parameter);
  const isBox = bounds.every((own) => own.every((each, i) => each === bounds[0][i] && isOwn(each)));
  const isWorthIt =
    statements[0].extent(outermost) >= MIN_PEELED_EXTENT &&
    buffer.memref?.type.rank !== 0 &&
    statements.some((statement) => statement.loops.length > depth && statement.target.buffer === buffer);
  const isSimple = ends.length === 1 && ends[0].coefficient(outermost) === -1;
  return isBox && isWorthIt && isSimple && bounds.every(({ length }) => length === bounds[0].length)
    ? ends[0].minus(1)
    : undefined;
}

/** The same statements on a temporary that each iteration of the web has to itself. */
function privatized({ statements, depth }: Web, buffer: Buffer, sizes: readonly Linear[]): Statement[] {
  const temporary = newTemporary(buffer.element, sizes);
  const copy = statements[0].loops.slice(0, depth).map(Linear.of);
  const rewriter = new Rewriter({
    reference: (reference) => (reference.buffer === buffer ? { ...reference, buffer: temporary, copy } : reference),
  });
  return statements.map((statement) => statement.rewritten(rewriter));
}

/**
 * Gives each iteration of a loop its own copy of the scalars and arrays that it only uses as scratch space, which
 * removes the dependences that their reuse makes. `sizesOf` gives the sizes of a buffer.
 */
export function privatize(
  given: readonly Statement[],
  legality: Legality,
  sizesOf: (buffer: Buffer, user: Statement) => readonly Linear[],
): Statement[] {
  let all = [...given];
  const buffers = new Set(given.flatMap(({ references }) => references.map(({ buffer }) => buffer)));
  for (const buffer of new Set(given.map(({ target }) => target.buffer))) {
    const users = all.filter((statement) => usesOf(statement, buffer).length > 0);
    const isPlain = users.every((user) => usesOf(user, buffer).every((use) => restsOf(use).length === 0));
    if (!buffer.memref || !isPlain || !legality.aliasing.hasDistinctElements(buffer.memref)) continue;
    if (
      [...buffers].some((other) => other !== buffer && other.memref && legality.mayAlias(other.memref, buffer.memref))
    )
      continue;
    const replace = (web: Web, by: readonly Statement[]): void => {
      all = [...all.filter((statement) => !web.statements.includes(statement)), ...by];
    };
    const local = isLocal(buffer, users) ? websOf({ statements: users, depth: 0 }, buffer) : undefined;
    for (const web of local ?? [])
      if (isReused(web, buffer)) replace(web, privatized(web, buffer, sizesOf(buffer, web.statements[0])));
    for (const nest of local ? [] : loopsAt(users, 0)) {
      const [web] = websOf(nest, buffer) ?? [];
      const isWhole = web?.statements.length === nest.statements.length && isReused(web, buffer);
      const early = isWhole ? beforeLast(web, buffer) : undefined;
      if (!early) continue;
      replace(web, [
        ...privatized(web, buffer, sizesOf(buffer, web.statements[0])).map((statement) => statement.where(early)),
        ...web.statements.map((statement) => statement.where(early.negated())),
      ]);
    }
  }
  return all.sort((a, b) => a.position - b.position);
}
