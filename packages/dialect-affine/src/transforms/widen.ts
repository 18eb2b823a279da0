import { arith, memref, vector } from "@terrace-ir/dialect-std";
import {
  type AffineExpr,
  AffineMap,
  affineConstant,
  affineDim,
  type Block,
  type Builder,
  DenseElementsAttr,
  Elementwise,
  IntegerAttr,
  indexType,
  isEffectFree,
  isRemovable,
  isScalar,
  Mapping,
  type Operation,
  type Type,
  type Value,
  VectorType,
} from "@terrace-ir/ir-core";
import { boundOperands, usedBy } from "../analysis/loops.ts";
import * as affine from "../ir/index.ts";
import { splitLinear } from "./ranges.ts";

/** A loop whose iterations become one dimension of the vectors. */
export interface VectorLoop {
  readonly loop: affine.ForOp;
  readonly width: number;
}

/** Which values of a nest differ between the lanes of its vectors, and how. */
export class Lanes {
  readonly shape: readonly number[];
  readonly inputs = new affine.Inputs();
  private readonly variables: readonly AffineExpr[];
  private readonly varying = new Set<Value>();
  /** For each access that varies, the dimension of the memref that each loop moves along. */
  readonly directions = new Map<Operation, readonly (number | undefined)[]>();
  /** Whether every op of the nest has a vector form. */
  readonly isSupported: boolean;

  /** `loops` lie inside one another, outermost first. */
  constructor(readonly loops: readonly VectorLoop[]) {
    this.shape = loops.map(({ width }) => width);
    this.variables = loops.map(({ loop }) => this.inputs.of(affine.inductionVariable(loop)));
    this.isSupported = this.accepts(loops[0].loop.operation);
  }

  varies(value: Value): boolean {
    return this.varying.has(value);
  }

  /** By how much an expression grows from one lane to the next in each dimension, if that is constant. */
  strides(expr: AffineExpr): bigint[] | undefined {
    const parts = splitLinear(expr, this.variables);
    if (!parts || this.inputs.valuesIn(parts.rest).some((value) => this.varies(value))) return undefined;
    return parts.coefficients.map((coefficient, k) => coefficient * BigInt(this.loops[k].loop.step));
  }

  private markVarying(values: readonly Value[]): boolean {
    for (const value of values) this.varying.add(value);
    return values.every(({ type }) => isScalar(type));
  }

  private acceptsBody(body: Block): boolean {
    return body.withoutTerminator.every((op) => this.accepts(op));
  }

  private accepts(op: Operation): boolean {
    const loop = affine.For.match(op);
    if (loop) {
      if (boundOperands(loop).some((value) => this.varies(value))) return false;
      if (this.loops.some((each) => each.loop.operation === op)) this.varying.add(affine.inductionVariable(loop));
      return this.markVarying([...affine.carriedValues(loop), ...loop.results]) && this.acceptsBody(loop.region.entry);
    }
    const isUniform = !op.operands.some((value) => this.varies(value));
    if (affine.If.is(op)) {
      const bodies = op.regions.flatMap(({ blocks }) => blocks);
      return isUniform && this.markVarying(op.results) && bodies.every((body) => this.acceptsBody(body));
    }
    if (!usedBy(op).some((value) => this.varies(value))) return isRemovable(op) && !op.results.some(memref.isMemRef);
    if (affine.Apply.is(op)) return !!this.strides(this.inputs.of(op.results[0])) && this.markVarying(op.results);
    const access = affine.MemoryAccess.match(op);
    if (access) return this.acceptsAccess(access);
    const isMappable = op.hasTrait(Elementwise) && op.regions.length === 0 && isEffectFree(op);
    return isMappable && op.operands.every(({ type }) => isScalar(type)) && this.markVarying(op.results);
  }

  /** Each loop must step by one element along a dimension of its own, or in a load along none. */
  private acceptsAccess({ operation, subscripts, value, isWrite }: affine.AffineAccess): boolean {
    const strides = this.inputs.results(subscripts).map((subscript) => this.strides(subscript));
    if (!isScalar(value.type) || !strides.every((row) => row !== undefined)) return false;
    if (strides.some((row) => row.some((stride) => stride < 0n) || row.reduce((a, b) => a + b) > 1n)) return false;
    const moved = this.loops.map((_, k) => [...strides.keys()].filter((d) => strides[d][k] === 1n));
    if (moved.some(({ length }) => length > 1 || (isWrite && length === 0))) return false;
    this.directions.set(
      operation,
      moved.map((dimensions) => dimensions.at(0)),
    );
    return this.markVarying(operation.results);
  }
}

/** Builds the vector form of a nest. The scalar copy of an index that varies is its value in the first lane. */
export class Widener {
  private readonly scalars = new Mapping();
  private readonly vectors = new Map<Value, Value>();

  constructor(private readonly lanes: Lanes) {}

  vectorType(element: Type): VectorType {
    return VectorType.get(this.lanes.shape, element);
  }

  /** A copy of a loop that carries vectors, starting from `inits`. */
  loop(b: Builder, loop: affine.ForOp, inits: readonly Value[]): affine.ForOp {
    const width = this.lanes.loops.find((each) => each.loop.operation === loop.operation)?.width ?? 1;
    const range = { from: this.mapped(affine.lowerBound(loop)), to: this.mapped(affine.upperBound(loop)) };
    return affine.createFor(b, { ...range, step: loop.step * width, inits }, (b, variable, carried) => {
      this.scalars.set(affine.inductionVariable(loop), variable);
      this.define(affine.carriedValues(loop), carried);
      return this.body(b, loop.region.entry);
    });
  }

  private mapped({ map, operands }: affine.ValueMap): affine.ValueMap {
    return { map, operands: this.scalars.getAll(operands) };
  }

  private define(values: readonly Value[], vectors: readonly Value[]): void {
    for (const [i, value] of values.entries()) this.vectors.set(value, vectors[i]);
  }

  private vectorsOf(b: Builder, values: readonly Value[]): Value[] {
    return values.map((value) => this.vectors.get(value) ?? this.spread(b, value));
  }

  /** A value that is the same in all lanes, or an index that grows by constants across them. */
  private spread(b: Builder, value: Value): Value {
    const { lanes } = this;
    const type = this.vectorType(value.type);
    const first = vector.broadcast(b, this.scalars.get(value), type);
    const strides = lanes.varies(value) && lanes.strides(lanes.inputs.of(value));
    if (!strides) return first;
    const offsets = lanes.shape.reduce(
      (outer, width, k) =>
        outer.flatMap((base) => Array.from({ length: width }, (_, i) => base + BigInt(i) * strides[k])),
      [0n],
    );
    const steps = DenseElementsAttr.get(
      type,
      offsets.map((offset) => IntegerAttr.get(indexType, offset)),
    );
    return arith.addi(b, first, b.constant(steps, type));
  }

  private body(b: Builder, body: Block): Value[] {
    for (const op of body.withoutTerminator) this.op(b.withLocation(op.location), op);
    return this.vectorsOf(b, affine.yieldedBy(body));
  }

  private op(b: Builder, op: Operation): void {
    const [loop, branch, access] = [affine.For.match(op), affine.If.match(op), affine.MemoryAccess.match(op)];
    const directions = this.lanes.directions.get(op);
    if (loop) this.define(op.results, this.loop(b, loop, this.vectorsOf(b, loop.inits)).results);
    else if (branch) {
      const condition = { set: branch.condition, operands: this.scalars.getAll(branch.operands) };
      const [then, otherwise] = op.regions.flatMap(({ blocks }) =>
        blocks.map((body) => (b: Builder) => this.body(b, body)),
      );
      this.define(op.results, affine.ifThen(b, condition, then, otherwise));
    } else if (access && directions) this.access(b, access, directions);
    else if (affine.Apply.is(op) || !op.results.some((result) => this.lanes.varies(result))) b.clone(op, this.scalars);
    else {
      const resultTypes = op.resultTypes.map((type) => this.vectorType(type));
      this.define(op.results, b.recreate(op, { operands: this.vectorsOf(b, op.operands), resultTypes }).results);
    }
  }

  private access(b: Builder, access: affine.AffineAccess, directions: readonly (number | undefined)[]): void {
    const { value } = access;
    const base = this.scalars.get(access.memref);
    const { map: subscripts, operands } = this.mapped(access.subscripts);
    const indices = subscripts.results.map((result) =>
      affine.apply(b, { map: subscripts.withResults([result]), operands }),
    );
    const results = directions.map((d) => (d === undefined ? affineConstant(0) : affineDim(d)));
    const options = { map: AffineMap.get(indices.length, 0, results), inBounds: true };
    if (access.isWrite) vector.transferWrite(b, this.vectorsOf(b, [value])[0], base, indices, options);
    else {
      const padding = arith.constant(b, value.type, 0);
      this.vectors.set(value, vector.transferRead(b, this.vectorType(value.type), base, indices, padding, options));
    }
  }
}
