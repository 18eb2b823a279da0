// Array elements are read and written through memrefs, so that the scheduler can analyse the loops around them:
//
//   %view = fir.view %base [%columns, %rows] [%rows, %c1] {object = "@a", members = ""} : memref<?x?xf64, strided<[?, 1]>>
//   %element = memref.load %view[%j - 1, %i - 1]

import { arith, IndexMath, indexValue, llvm, scf, staticIndex } from "@terrace-ir/dialect-std";
import {
  type Builder,
  collect,
  constantIndex,
  DYNAMIC,
  FunctionLike,
  isScalar,
  MemRefType,
  type MixedIndex,
  type Operation,
  pattern,
  StridedLayoutAttr,
  type Type,
  UnitAttr,
  UnrealizedConversionCast,
  type Value,
  walk,
} from "@terrace-ir/ir-core";
import { Variables } from "../analysis/variables.ts";
import * as fir from "../ir/index.ts";
import type { Variable } from "../ir/view-op.ts";
import { isWholeVariable } from "../transforms/hoist-loads.ts";
import type { Dimension } from "./boxes.ts";
import { bytesOf, partTypes } from "./layout.ts";

/** Stands for the last extent of an array of assumed size. */
const UNBOUNDED = 2 ** 32;

export interface Element {
  readonly view: Value;
  readonly subscripts: readonly Value[];
}

/** The address that a load or a store of one number uses. */
export function accessedNumber(op: Operation): Value | undefined {
  const load = fir.Load.match(op);
  const { memref, value } = fir.Store.match(op) ?? { memref: load?.memref, value: load?.res };
  return value && (isScalar(value.type) || fir.LogicalType.is(value.type)) ? memref : undefined;
}

/** Which loads and stores go through memrefs. The variables are named before the conversion takes their ops apart. */
export class Views {
  private readonly variables = new Map<Operation, Variable | undefined>();
  private readonly elements = new Map<Operation, Element>();

  constructor(root: Operation) {
    const variables = new Variables();
    walk(root, (op) => {
      const address = accessedNumber(op);
      const isInLoop = address && isWholeVariable(address) && op.closest((outer) => scf.For.is(outer));
      if (fir.ArrayCoor.is(op)) this.variables.set(op, variables.of(op.results[0]));
      else if (isInLoop) this.variables.set(op, variables.of(address));
    });
  }

  private view(b: Builder, op: Operation, address: Value, type: Type, dimensions: readonly Dimension[]): Value {
    const math = new IndexMath(b);
    const shift = arith.index(b, Math.log2(bytesOf(type)));
    const reversed = dimensions.toReversed();
    const sizes = reversed.map(({ extent }) => math.value(constantIndex(extent) === -1 ? UNBOUNDED : extent));
    const strides = reversed.map(({ stride }) => arith.shrsi(b, math.value(stride), shift));
    return b.value(fir.View, {
      address,
      sizes,
      strides,
      ...this.variables.get(op),
      result: viewType(partTypes(type)[0], sizes, strides),
    });
  }

  /** Sends the loads and stores at a `fir.array_coor` to a memref. The subscripts count from zero. */
  redirect(
    b: Builder,
    op: Operation,
    users: readonly Operation[],
    base: Value,
    dimensions: readonly Dimension[],
    subscripts: readonly MixedIndex[],
  ): void {
    const view = this.view(b, op, base, fir.referent(op.results[0].type), dimensions);
    const element = { view, subscripts: subscripts.map((each) => indexValue(b, each)).reverse() };
    for (const user of users) this.elements.set(user, element);
  }

  /** The element of a memref that a load or a store is to use, if any. */
  elementFor(b: Builder, op: Operation, address: Value, type: Type): Element | undefined {
    return this.variables.has(op)
      ? { view: this.view(b, op, address, type, []), subscripts: [] }
      : this.elements.get(op);
  }
}

/** Old programs declare the last extent as 1 and mean any, so it is never part of the type. */
function viewType(element: Type, sizes: readonly Value[], strides: readonly Value[]): MemRefType {
  const shape = sizes.map((size, d) => (d === 0 || staticIndex(size) < 0 ? DYNAMIC : staticIndex(size)));
  const layout = StridedLayoutAttr.get(strides.map((stride) => constantIndex(stride) || DYNAMIC));
  return MemRefType.get(shape, element, strides.length > 0 ? layout : undefined);
}

/**
 * Puts the sizes and strides that have become constants into the types of views. The names of variables hold within one
 * procedure, so those with views may no longer be inlined.
 */
export function sealViews(root: Operation): void {
  for (const { operation, result, sizes, strides } of collect(root, fir.View)) {
    result.setType(viewType(result.type.elementType, sizes, strides));
    operation.closest((op) => FunctionLike.match(op) !== undefined)?.setAttribute("no_inline", UnitAttr.instance);
  }
}

/** A view is the descriptor of its operands, which the lowering of memrefs then takes apart. */
export const lowerView = pattern(fir.View, ({ address, sizes, strides, result }, b) => {
  const inputs = [llvm.nullPointer(b), address, arith.index(b, 0), ...sizes, ...strides];
  return b.create(UnrealizedConversionCast, { inputs, outputs: [result.type] }).outputs[0];
});
