import { arith, memref, scf, vector } from "@terrace-ir/dialect-std";
import {
  type AnyOpDefinition,
  type Attachment,
  type Attribute,
  Builder,
  DenseElementsAttr,
  i1,
  MemRefType,
  type Operation,
  type Region,
  SymbolScope,
  SymbolTable,
  TensorType,
  type Value,
} from "@terrace-ir/ir-core";
import { Bufferizable, type BufferLookup, type BufferModel, bufferType } from "../../ir/bufferization/index.ts";
import { fill } from "../../ir/linalg/index.ts";
import { isTensor } from "../../ir/tensor/index.ts";
import { commonType } from "./buffers.ts";

/** A constant of more equal elements than this is filled in at run time. */
const LARGEST_STORED_SPLAT = 1024;

/** The globals that hold a module's constants, while its functions are being bufferized. */
const pools = new WeakMap<Operation, { readonly symbols: SymbolTable; readonly names: Map<Attribute, string> }>();

export function forgetConstants(module: Operation): void {
  pools.delete(module);
}

function globalFor(op: Operation, value: Attribute, type: TensorType): string {
  const module = op.closest((each) => each.hasTrait(SymbolScope));
  if (!module) throw op.error("is not inside a module");
  const pool = pools.get(module) ?? { symbols: new SymbolTable(module), names: new Map<Attribute, string>() };
  pools.set(module, pool);
  let name = pool.names.get(value);
  if (name === undefined) {
    const { operation } = new Builder(op.context, op.location).create(memref.Global, {
      sym_name: `__constant_${[...type.shape, String(type.elementType).replace(/\W/g, "")].join("x")}`,
      sym_visibility: "private",
      type: MemRefType.get(type.shape, type.elementType),
      initial_value: value,
      constant: true,
      alignment: 64,
    });
    name = pool.symbols.insert(operation, module.regions[0].entry.first);
    pool.names.set(value, name);
  }
  return name;
}

function constantModel(op: Operation, value: Attribute, type: TensorType): BufferModel {
  const splat = value instanceof DenseElementsAttr && type.elementCount > LARGEST_STORED_SPLAT && value.splatValue;
  if (splat) return { bufferize: (b) => [fill(b, b.constant(splat, splat.type), memref.alloc(b, bufferType(type)))] };
  return {
    results: "read-only",
    bufferize: (b) => [memref.getGlobal(b, globalFor(op, value, type), bufferType(type))],
  };
}

/** The op on buffers, with the results that are not tensors. `inits` are the operands that the others update. */
export function onBuffers(b: Builder, op: Operation, inits: readonly Value[], bufferOf: BufferLookup): Value[] {
  const operands = op.operands.map((operand) => (isTensor(operand.type) ? bufferOf(operand) : operand));
  const { results } = b.recreate(op, { operands, resultTypes: op.resultTypes.filter((type) => !isTensor(type)) });
  return [...results, ...inits.map(bufferOf)];
}

/** A vector op that works on a memref as on a tensor. If it has a tensor result, that is its `base` updated. */
function vectorAccess(definition: AnyOpDefinition): Attachment {
  return Bufferizable.attach(definition, ({ operation, base }: { operation: Operation; base: Value }) => {
    const same = operation.results.filter(({ type }) => isTensor(type));
    const writes = same.length > 0;
    return {
      access: () => ({ reads: true, writes, same }),
      bufferize: (b, bufferOf) => onBuffers(b, operation, writes ? [base] : [], bufferOf),
    };
  });
}

function yieldOf(region: Region): Operation {
  return region.entry.terminator;
}

export const stdModels: readonly Attachment[] = [
  Bufferizable.attach(arith.Constant, ({ operation, value, result }) =>
    result.is(TensorType) ? constantModel(operation, value, result.type) : undefined,
  ),

  Bufferizable.attach(arith.Select, (op) =>
    op.condition.type !== i1
      ? undefined
      : {
          access: () => ({ same: [op.result] }),
          bufferize(b, bufferOf) {
            const buffers = [op.true_value, op.false_value].map(bufferOf);
            const [x, y] = buffers.map((buffer) => memref.cast(b, buffer, commonType(buffers)));
            return [arith.select(b, op.condition, x, y)];
          },
        },
  ),

  Bufferizable.attach(scf.Forall, (op) => {
    const { operation, region, outputs, results } = op;
    const rank = op.staticStep.length;
    const first = operation.operandUses.length - outputs.length;
    return {
      access({ index }) {
        const shared = region.entry.arguments[rank + index - first];
        const writes = shared.uses.some(({ owner }) => scf.ParallelCombining.match(owner)?.destination === shared);
        return { reads: true, writes, same: [shared, results[index - first]] };
      },
      bufferize(b, bufferOf) {
        const buffers = op.outputs.map(bufferOf);
        region.entry.eraseArguments(({ index }) => index >= rank);
        scf.Forall.update(operation, { outputs: [] });
        b.recreate(operation, { resultTypes: [] });
        return buffers;
      },
    };
  }),

  ...[vector.TransferRead, vector.TransferWrite, vector.Gather, vector.Scatter].map(vectorAccess),

  Bufferizable.attach(vector.Yield, ({ operation }) => ({
    access: ({ index }) => ({ same: operation.parentOp?.results.slice(index, index + 1) }),
    bufferize: () => undefined,
  })),

  Bufferizable.attach(vector.Mask, ({ operation, maskRegion }) => ({
    runsOnce: true,
    bufferize(b, bufferOf) {
      const yielded = yieldOf(maskRegion).operands;
      yieldOf(maskRegion).setOperands(yielded.filter(({ type }) => !isTensor(type)));
      for (const op of maskRegion.entry.withoutTerminator) if (!vector.Maskable.match(op)) b.insert(op);
      const tensors = yielded.filter(({ type }) => isTensor(type));
      return onBuffers(b, operation, tensors, bufferOf);
    },
  })),
];
