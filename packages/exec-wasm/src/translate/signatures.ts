import { func, llvm, memref } from "@terrace-ir/dialect-std";
import {
  type Crossing,
  crossings,
  type ElementName,
  flatten,
  type HostFunction,
  sizeOf,
} from "@terrace-ir/dialect-std/abi";
import {
  ComplexType,
  DYNAMIC,
  elementTypeOf,
  FloatType,
  FunctionType,
  f32,
  f64,
  IntegerType,
  indexType,
  isScalar,
  MemRefType,
  type Operation,
  type OpView,
  ownEffects,
  TerraceError,
  type Type,
  UnrankedMemRefType,
  type Value,
  VectorType,
  ViewLike,
} from "@terrace-ir/ir-core";
import { ARRAY_CLASSES } from "../runtime/heap.ts";
import type { ExportedFunction, HostImport, Part, Passage, Size } from "../runtime/image.ts";

function isElementName(name: string): name is ElementName {
  return name in ARRAY_CLASSES;
}

function elementName(type: Type): ElementName | undefined {
  if (llvm.PointerType.is(type)) return "ui32";
  const isSized = type instanceof IntegerType && type.width > 1;
  const name = isSized ? `${type.signedness === "unsigned" ? "ui" : "i"}${8 * sizeOf(type)}` : String(type);
  return isElementName(name) ? name : undefined;
}

function memrefPart(type: MemRefType | UnrankedMemRefType): Part | undefined {
  const { elementType } = type;
  const scalar = elementType instanceof ComplexType ? elementType.elementType : elementTypeOf(elementType);
  const element = elementType instanceof MemRefType ? undefined : elementName(scalar);
  if (!element) return undefined;
  const unranked = { kind: "memref", element, lanes: sizeOf(elementType) / sizeOf(scalar) } as const;
  if (!(type instanceof MemRefType)) return unranked;
  const size = (value: number): Size => (value === DYNAMIC ? null : value);
  const { strided, shape } = type;
  if (!strided) return undefined;
  const layout = type.layout && { strides: strided.strides.map(size), offset: size(strided.offset) };
  return { ...unranked, shape: shape.map(size), layout };
}

function partOf(type: Type): Part | undefined {
  if (type instanceof MemRefType || type instanceof UnrankedMemRefType) return memrefPart(type);
  if (type instanceof IntegerType && type.width <= 64)
    return { kind: "integer", width: type.width, unsigned: type.signedness === "unsigned" };
  if (type instanceof ComplexType) return partOf(type.elementType)?.kind === "float" ? { kind: "complex" } : undefined;
  if (type === f32 || type === f64) return { kind: "float" };
  if (type instanceof FloatType && type.width === 16) return { kind: "integer", width: 16, unsigned: true };
  if (type === indexType) return { kind: "index" };
  return llvm.PointerType.is(type) ? { kind: "pointer" } : undefined;
}

export function importOf({ name, mode, module, type }: HostFunction): HostImport {
  const part = (each: Type): Part => {
    const found = partOf(each);
    if (!found) throw new TerraceError(`the host function @${name} cannot take or return a ${each}`);
    return found;
  };
  return { name, mode, module, params: type.inputs.map(part), results: type.results.map(part) };
}

/** Whether a buffer is seen to be only read, directly and through views. */
function isOnlyRead(buffer: Value): boolean {
  const pending = [buffer];
  for (const value of pending) {
    for (const user of value.users) {
      const view = ViewLike.match(user);
      const effects = ownEffects(user);
      const passesItOn = !user.next || user.regions.length > 0 || user.results.some(mayLeadToMemory);
      if (view?.source === value) pending.push(view.view);
      else if (passesItOn || !effects || !effects.every(({ kind }) => kind === "read")) return false;
    }
  }
  return true;
}

/** A loaded number does not, but one that stands for an address does. */
function mayLeadToMemory({ type, definingOp }: Value): boolean {
  const isNumeric = isScalar(type) || type instanceof VectorType || type instanceof ComplexType;
  return !isNumeric || memref.ExtractAlignedPointerAsIndex.is(definingOp);
}

/** How JavaScript calls a public function, from its source and from what the pipeline made of it. */
export function exportOf(source: OpView<typeof func.Func>, lowered: Operation | undefined): ExportedFunction {
  const { sym_name: name, function_type: type, body, operation } = source;
  const providers = operation.context.facet(crossings);
  const crossingOf = (each: Type): Crossing =>
    providers.map((provider) => provider(each)).find((crossing) => crossing) ?? { parts: [each] };
  const [inputs, results] = [type.inputs.map(crossingOf), type.results.map(crossingOf)];
  const refused = (refusal: string): ExportedFunction => ({ name, params: [], results: [], refusal });

  const stray = [...inputs, ...results].flatMap(({ parts }) => parts).find((part) => !partOf(part));
  if (stray) return refused(`no installed dialect says how ${stray} crosses to JavaScript`);
  const [partsIn, partsOut] = [inputs, results].map((list) => list.flatMap(({ parts }) => parts));
  const [expected] = flatten(FunctionType.get(partsIn, partsOut));
  const actual = func.Func.match(lowered)?.function_type;
  if (actual !== expected) return refused(`its type was lowered to ${actual}, and not to ${expected}`);

  const passage = (crossing: Crossing, of: Type): Passage => ({
    ...crossing,
    type: String(of),
    parts: crossing.parts.flatMap((part) => partOf(part) ?? []),
  });
  const params = inputs.map((crossing, i) => {
    const isUnwritten = crossing.parts[0] === type.inputs[i] && isOnlyRead(body.entry.arguments[i]);
    return { readOnly: isUnwritten, ...passage(crossing, type.inputs[i]) };
  });
  return { name, params, results: results.map((crossing, i) => passage(crossing, type.results[i])) };
}
