import { memref } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  type Block,
  ComplexType,
  capturedValues,
  findOp,
  indexType,
  isScalar,
  MemRefType,
  type Operation,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import type { Legality } from "../../../analysis/legality.ts";
import { opText } from "../../../analysis/obstacle.ts";
import * as affine from "../../../ir/index.ts";
import { Declined } from "../declined.ts";
import { isEmpty } from "../model/domain.ts";
import {
  type Buffer,
  type Expression,
  expression,
  load,
  newTemporary,
  partsOf,
  type Reference,
} from "../model/expression.ts";
import { Linear, newId } from "../model/linear.ts";
import { Statement } from "../model/statement.ts";
import { Indices } from "./indices.ts";
import { branchScopes, countedLoop, loopScope, type Scope } from "./scopes.ts";

/** A loop nest as statements. */
export interface Nest {
  readonly operation: Operation;
  readonly statements: readonly Statement[];
  /** Where the results of the outermost loop are left. */
  readonly results: readonly Reference[];
}

/** What the nests of one block share, so that they can be scheduled together. */
export class Vocabulary {
  readonly indices = new Indices();
  readonly buffers = new Map<Value, Buffer>();
  position = 0;
}

/** A value of the nest: what it is at the place of its definition. */
interface Definition {
  readonly expression: Expression;
  readonly scope: Scope;
  readonly position: number;
}

const MAX_OPS = 2000;
const MAX_STATEMENTS = 96;

function isNumber(type: Type): boolean {
  return isScalar(type) || type instanceof VectorType || type instanceof ComplexType;
}

/**
 * Turns each store into a statement that holds the whole computation of its value. A value goes through a temporary
 * where a loop carries it, where memory that it was read from changes before its use, or where an inner loop uses it.
 */
class Lifter {
  readonly statements: Statement[] = [];
  private readonly indices: Indices;
  private readonly definitions = new Map<Value, Definition>();
  private readonly spills = new Map<Value, Expression>();
  /** The buffers that are allocated inside the nest. */
  private readonly locals = new Map<Value, Pick<Reference, "buffer" | "copy">>();
  private readonly written = new Map<Operation, readonly Value[]>();
  private opCount = 0;

  constructor(
    private readonly root: Operation,
    private readonly legality: Legality,
    private readonly shared: Vocabulary,
  ) {
    this.indices = shared.indices;
  }

  /** Lifts a loop, and returns the temporaries that it carries. */
  loop(op: Operation, outer: Scope): Reference[] {
    const loop = countedLoop(op);
    if (!loop) throw new Declined(`${opText(op)} is not a counted loop`);
    const carried = loop.inits.map((init) => this.temporary(init, outer));
    for (const [i, init] of loop.inits.entries()) this.assign(carried[i], this.use(init, outer), outer);
    const scope = loopScope(outer, loop, this.indices, this.root);
    const body = op.regions[0].entry;
    for (const [i, target] of carried.entries()) this.define(body.arguments[i + 1], load(target), scope);
    this.block(body, scope, carried);
    for (const [i, target] of carried.entries()) this.define(op.results[i], load(target), outer);
    return carried;
  }

  private block(block: Block, scope: Scope, yielded: readonly Reference[]): void {
    for (const op of block.withoutTerminator) {
      if (++this.opCount > MAX_OPS) throw new Declined(`the nest has more than ${MAX_OPS} ops`);
      this.op(op, scope);
    }
    for (const [i, target] of yielded.entries())
      this.assign(target, this.use(block.terminator.operand(i), scope), scope);
  }

  private op(op: Operation, scope: Scope): void {
    const branch = affine.If.match(op);
    const stored = (affine.Store.match(op) ?? memref.Store.match(op))?.value;
    const allocation = memref.Alloc.match(op) ?? memref.Alloca.match(op);
    if (countedLoop(op)) this.loop(op, scope);
    else if (branch) this.branch(branch, scope);
    else if (stored) this.assign(this.reference(op, scope), this.use(stored, scope), scope);
    else if (affine.Load.is(op) || memref.Load.is(op))
      this.define(op.results[0], load(this.reference(op, scope)), scope);
    else if (allocation) this.allocate(op.results[0].as(MemRefType), scope);
    else if (memref.Dealloc.is(op) && this.locals.has(op.operand(0))) return;
    else this.compute(op, scope);
  }

  private branch(branch: affine.IfOp, scope: Scope): void {
    const results = branch.results.map((result) => this.temporary(result, scope));
    for (const [i, inner] of branchScopes(scope, branch, this.indices, this.root).entries()) {
      if (inner.domains.length > 0) this.block(branch.operation.regions[i].entry, inner, results);
    }
    for (const [i, result] of branch.results.entries()) this.define(result, load(results[i]), scope);
  }

  private compute(op: Operation, scope: Scope): void {
    const effectful = findOp(op, (each) => this.legality.aliasing.effectsOf(each)?.length !== 0);
    if (effectful) throw new Declined(`${opText(effectful)} does more than load, compute and store numbers`);
    const nested = findOp(op, (each) => each !== op && (each.definition.dialect === "affine" || !!countedLoop(each)));
    if (nested) throw new Declined(`${opText(nested)} stands inside ${opText(op)}`);
    const inputs = [...new Set([...op.operands, ...capturedValues(op)])];
    for (const [result, value] of op.results.entries()) {
      // A view is followed by the accesses that use it, and any other use of it declines.
      if (!isNumber(value.type)) continue;
      const index = value.type === indexType ? this.index(value, scope) : undefined;
      const operands = index ? [] : inputs.map((input) => this.use(input, scope));
      this.define(value, index ?? expression({ kind: "op", op, result, inputs }, value.type, operands), scope);
    }
  }

  /** An index that is linear, or that an affine op computes. */
  private index(value: Value, scope: Scope): Expression | undefined {
    const op = value.definingOp;
    const expr = this.indices.inputs.of(value);
    const form = this.indices.linear(expr, this.root);
    if (form) return expression({ kind: "index", form }, indexType);
    if (op?.definition.dialect !== "affine") return undefined;
    const extreme = affine.Min.match(op) ?? affine.Max.match(op);
    return extreme ? this.mapped(extreme, scope, affine.Min.is(op) ? "min" : "max") : this.evaluated(expr, scope);
  }

  private evaluated(expr: AffineExpr, scope: Scope): Expression {
    return this.mapped(this.indices.inputs.map([expr]), scope, "min");
  }

  private mapped({ map, operands }: affine.ValueMap, scope: Scope, pick: "min" | "max"): Expression {
    const values = operands.map((operand) => this.use(operand, scope));
    return expression({ kind: "map", map, pick }, indexType, values);
  }

  private allocate(value: Value<MemRefType>, scope: Scope): void {
    const { shape, elementType, layout } = value.type;
    const dynamic = (value.definingOp?.operands ?? []).map((size) => this.indices.inputs.of(size));
    const sizes = shape.flatMap((size) => {
      const given = size < 0 ? dynamic.shift() : undefined;
      const form = given ? this.indices.linear(given, this.root) : Linear.of(size);
      return form?.variables.every(({ parameter }) => parameter) ? form : [];
    });
    if (layout || sizes.length < shape.length) throw new Declined("a buffer in the nest changes its size");
    this.locals.set(value, { buffer: newTemporary(elementType, sizes), copy: scope.loops.map(Linear.of) });
  }

  private reference(op: Operation, scope: Scope): Reference {
    const [access] = this.legality.accessesIn(op);
    const { inputs } = this.indices;
    const plain = memref.Load.match(op) ?? memref.Store.match(op);
    const named = plain ?? affine.MemoryAccess.match(op);
    const isView = !named || (this.root.defines(named.memref) && !this.locals.has(named.memref));
    const base = isView ? access.memref : named.memref;
    const map = isView ? access.subscripts : affine.MemoryAccess.match(op)?.subscripts;
    const exprs = map ? inputs.results(map) : isView ? undefined : plain?.indices.map((index) => inputs.of(index));
    const place = base && (this.locals.get(base) ?? this.outerBuffer(base));
    if (
      !place ||
      !exprs ||
      !isNumber(place.buffer.element) ||
      place.buffer.element !== named?.memref.type.elementType
    ) {
      throw new Declined(`${opText(op)} uses a memref that the nest computes, or one that does not hold numbers`);
    }
    const subscripts = exprs.map((expr) => {
      const { form, rest } = this.indices.split(expr, this.root);
      return { form, rest: rest && this.evaluated(rest, scope) };
    });
    return { ...place, subscripts, access, location: op.location };
  }

  private outerBuffer(value: Value): Pick<Reference, "buffer" | "copy"> | undefined {
    if (this.root.defines(value) || !value.is(MemRefType)) return undefined;
    const { buffers } = this.shared;
    const buffer = buffers.get(value) ?? { id: newId(), element: value.type.elementType, memref: value, shape: [] };
    buffers.set(value, buffer);
    return { buffer, copy: [] };
  }

  private temporary({ type, location }: Value, { loops }: Scope): Reference {
    if (!isNumber(type)) throw new Declined(`the nest passes on a value of ${type}`);
    return { buffer: newTemporary(type), copy: loops.map(Linear.of), subscripts: [], location };
  }

  private define(value: Value, defined: Expression, scope: Scope): void {
    this.definitions.set(value, { expression: defined, scope, position: ++this.shared.position });
  }

  private assign(target: Reference, value: Expression, scope: Scope, position = ++this.shared.position): void {
    const { loops, nest, domains } = scope;
    for (const domain of domains) {
      if (!isEmpty(domain)) this.statements.push(new Statement({ target, value, loops, nest, domain, position }));
    }
    if (this.statements.length > MAX_STATEMENTS) throw new Declined(`the nest has more than ${MAX_STATEMENTS} stores`);
  }

  /** The expression for a value at the place that the walk has reached. */
  private use(value: Value, scope: Scope): Expression {
    if (!this.root.defines(value)) return expression({ kind: "outside", value }, value.type);
    const counter = this.indices.counters.get(value);
    if (counter) return expression({ kind: "index", form: counter }, indexType);
    const definition = this.definitions.get(value);
    if (!definition) throw new Declined(`the nest computes with a value of ${value.type}`);
    const spilled = this.spills.get(value);
    if (spilled) return spilled;
    if (this.canRecompute(definition, scope)) return definition.expression;
    const target = this.temporary(value, definition.scope);
    this.assign(target, definition.expression, definition.scope, definition.position);
    this.spills.set(value, load(target));
    return this.use(value, scope);
  }

  private canRecompute({ expression: defined, scope: home, position }: Definition, scope: Scope): boolean {
    const entered = scope.nest[home.nest.length]?.operation;
    if (entered && partsOf([defined]).filter(({ kind }) => kind === "op").length > 1) return false;
    const since = this.statements.filter((statement) => statement.position > position).map(({ target }) => target);
    const ahead = entered ? this.writtenIn(entered) : [];
    return [...defined.reads].every(({ buffer, access }) => {
      if (since.some((target) => target.buffer === buffer)) return false;
      const others = [...ahead, ...since.flatMap((target) => target.access?.memref ?? [])];
      return !access || !others.some((other) => this.legality.mayAlias(other, access.memref));
    });
  }

  private writtenIn(loop: Operation): readonly Value[] {
    const memrefs =
      this.written.get(loop) ??
      this.legality.accessesIn(loop).flatMap((access) => (access.kind === "write" && access.memref) || []);
    this.written.set(loop, memrefs);
    return memrefs;
  }
}

/** The statements of a loop nest. It throws `Declined` for a nest that has no such form. */
export function liftNest(operation: Operation, legality: Legality, shared: Vocabulary): Nest {
  const lifter = new Lifter(operation, legality, shared);
  const results = lifter.loop(operation, { loops: [], nest: [], domains: [[]] });
  return { operation, statements: lifter.statements.sort((a, b) => a.position - b.position), results };
}
