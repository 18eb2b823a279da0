import * as tensor from "@terrace-ir/dialect-linalg/tensor";
import {
  AnyType,
  BranchLike,
  Builder,
  type ConversionPattern,
  collect,
  conversion,
  DYNAMIC,
  defineOp,
  defineType,
  indexType,
  NoMemoryEffects,
  type Operation,
  RegionBranchLike,
  TensorType,
  Terminator,
  type Type,
  type Use,
  type Value,
  variadic,
  withTrait,
} from "@terrace-ir/ir-core";
import { AnySparseTensor, isSparse } from "../../ir/encoding.ts";
import { Code } from "../emit/code.ts";
import { type Entries, entriesOf } from "../storage/entries.ts";
import { pack } from "../storage/pack.ts";
import { sizesOf } from "../storage/storage.ts";

// From its first `tensor.insert` to any other use, a sparse tensor is a list of entries that grows at its end. So an
// insertion takes constant time in any order and into any format. This type and these ops live only inside the pass.

export const StagedType = defineType<{ readonly tensor: TensorType }>("sparse_tensor.staged", {
  summary: "A sparse tensor that is being inserted into.",
  print: ({ tensor: type }, p) => `<${p.type(type)}>`,
});

const Stage = defineOp("sparse_tensor.stage", {
  summary: "Lists the entries of a sparse tensor.",
  operands: { source: AnySparseTensor },
  results: { result: StagedType },
  traits: [NoMemoryEffects],
});

const Push = defineOp("sparse_tensor.push", {
  summary: "Adds an entry to a list.",
  operands: { value: AnyType, list: AnyType, coordinates: variadic(indexType) },
  results: { result: AnyType },
  traits: [NoMemoryEffects],
});

const Unstage = defineOp("sparse_tensor.unstage", {
  summary: "Stores a list of entries. Of two with the same coordinates, the later one counts.",
  operands: { list: StagedType },
  results: { result: AnySparseTensor },
  traits: [NoMemoryEffects],
});

/** The coordinates, the values, how many of those are used, and the sizes. */
export function stagedTypes({ rank, elementType, shape }: TensorType): Type[] {
  return [
    TensorType.get([DYNAMIC, rank], indexType),
    TensorType.get([DYNAMIC], elementType),
    indexType,
    ...shape.map(() => indexType),
  ];
}

function addTo<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  map.get(key)?.push(item) ?? map.set(key, [item]);
}

/** All ways in which control flow hands values on. */
function edgesIn(root: Operation): { readonly operands: readonly Use[]; readonly inputs: readonly Value[] }[] {
  const branches = collect(root, withTrait(Terminator)).flatMap((op) =>
    op.successors.map((block, i) => ({
      operands: BranchLike.match(op)?.successorOperands(i) ?? [],
      inputs: block.arguments,
    })),
  );
  return [...branches, ...collect(root, RegionBranchLike).flatMap(({ edges }) => edges)];
}

/** Gives the staged type to the results of insertions, and to all that loops and branches make of them. */
export function stageInsertions(root: Operation): void {
  const inserts = collect(root, tensor.Insert).filter(({ dest }) => isSparse(dest.type));
  if (inserts.length === 0) return;
  const [targets, sources] = [new Map<Use, Value[]>(), new Map<Value, Use[]>()];
  for (const { operands, inputs } of edgesIn(root)) {
    for (const [i, use] of operands.entries()) {
      addTo(targets, use, inputs[i]);
      addTo(sources, inputs[i], use);
    }
  }
  const [staged, wanted] = [new Set<Value>(), new Set<Use>()];
  for (const { operation, scalar, dest, indices, result } of inserts) {
    const push = Builder.before(operation).create(Push, {
      value: scalar,
      list: dest,
      coordinates: indices,
      result: result.type,
    });
    operation.replaceWith([push.result]);
    staged.add(push.result);
    wanted.add(Push.uses(push.operation, "list")[0]);
  }
  for (const value of staged) {
    for (const use of [...value.uses.filter((each) => targets.has(each)), ...(sources.get(value) ?? [])]) {
      wanted.add(use);
      for (const target of targets.get(use) ?? []) staged.add(target);
    }
  }
  for (const value of staged) {
    const { type } = value.as(TensorType);
    value.setType(StagedType.get({ tensor: type }));
    for (const use of value.uses)
      if (!wanted.has(use)) use.set(Builder.before(use.owner).value(Unstage, { list: value, result: type }));
  }
  for (const use of wanted) {
    const { value: source } = use;
    if (source.is(TensorType))
      use.set(Builder.before(use.owner).value(Stage, { source, result: StagedType.get({ tensor: source.type }) }));
  }
}

const FIRST_CAPACITY = 16;

/** The list with one more entry. A full one moves to tensors of twice the length. */
function push(c: Code, [coordinates, values, length]: readonly Value[], at: readonly Value[], value: Value): Value[] {
  const tensors = [c.variable(coordinates), c.variable(values)];
  c.if(c.eq(length, tensor.dim(c.b, values, 0)), () => {
    for (const variable of tensors) {
      const { type } = variable.value.as(TensorType);
      const larger = tensor.empty(c.b, type, [c.mul(length, 2)]);
      variable.value = tensor.insertSlice(c.b, variable.value, larger, tensor.box([length, ...type.shape.slice(1)]));
    }
  });
  const [grownCoordinates, grownValues] = tensors.map((variable) => variable.value);
  const written = at.reduce(
    (dest, coordinate, d) => tensor.insert(c.b, coordinate, dest, [length, d]),
    grownCoordinates,
  );
  return [written, tensor.insert(c.b, value, grownValues, [length]), c.add(length, 1)];
}

export const insertionPatterns: readonly ConversionPattern[] = [
  conversion(Stage, ({ operation, source }) => {
    const c = Code.before(operation);
    const tensors = stagedTypes(source.type)
      .slice(0, 2)
      .map((type) => tensor.empty(c.b, type, [c.index(FIRST_CAPACITY)]));
    const list = [...tensors, c.index(0)].map((part) => c.variable(part));
    entriesOf(c, source).each((at, value) => {
      const parts = push(
        c,
        list.map((variable) => variable.value),
        at,
        value,
      );
      for (const [i, variable] of list.entries()) variable.value = parts[i];
    });
    return [[...list.map((variable) => variable.value), ...sizesOf(c, source)]];
  }),
  conversion(Push, ({ operation, value, list, coordinates }, _, converter) => {
    const c = Code.before(operation);
    const parts = converter.parts(list);
    const sizes = parts.slice(3);
    c.assert(
      c.and(...coordinates.flatMap((at, d) => [c.le(0, at), c.lt(at, sizes[d])])),
      "an insertion lies outside its sparse tensor",
    );
    return [[...push(c, parts, coordinates, value), ...sizes]];
  }),
  conversion(Unstage, ({ operation, list, result }, _, converter) => {
    const c = Code.before(operation);
    const [coordinates, values, length, ...sizes] = converter.parts(list);
    const each: Entries["each"] = (visit) =>
      c.for(0, length, (i) =>
        visit(
          sizes.map((_, d) => tensor.extract(c.b, coordinates, [i, d])),
          tensor.extract(c.b, values, [i]),
        ),
      );
    return pack(c, result.type, sizes, { order: undefined, areDistinct: false, each }, (_, later) => later);
  }),
];
