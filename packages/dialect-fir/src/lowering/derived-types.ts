import { llvm } from "@terrace-ir/dialect-std";
import {
  Builder,
  ComplexType,
  collect,
  FloatType,
  IntegerType,
  indexType,
  type Operation,
  type OpView,
  StringAttr,
  stringToBytes,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { type Component, type DerivedType, FIRST_DERIVED, typeCode } from "../runtime/box-layout.ts";
import type { Initializers } from "./initializers.ts";
import { bytesOf, layoutOf } from "./layout.ts";

const TABLE = "terrace_fortran_types";

type Info = OpView<typeof fir.TypeInfo>;

function recordName(type: Type | undefined): string | undefined {
  return type && fir.RecordType.is(type) ? type.parameters.name : undefined;
}

/** Numbers the types that boxes hold, and describes the derived ones to the runtime. */
export class DerivedTypes {
  private readonly infos: ReadonlyMap<string | undefined, Info>;
  private readonly codes = new Map<string, number>();
  private readonly numbered: Type[] = [];

  constructor(private readonly module: Operation) {
    this.infos = new Map(collect(module, fir.TypeInfo).map((info) => [recordName(info.type), info]));
  }

  /** A derived type with its components, which it lacks where it is named inside itself. */
  complete(type: Type): Type {
    return this.infos.get(recordName(type) ?? "")?.type ?? type;
  }

  /** What a box holds for the type of its elements. It is zero for no type. */
  code(type: Type): number {
    if (type instanceof IntegerType)
      return typeCode(type.width === 1 ? "logical" : "integer", Math.ceil(type.width / 8));
    if (type instanceof FloatType) return typeCode("real", type.width / 8);
    if (type instanceof ComplexType) return typeCode("complex", type.elementType.width / 8);
    if (fir.LogicalType.is(type)) return typeCode("logical", type.parameters.kind);
    if (fir.CharacterType.is(type)) return typeCode("character", type.parameters.kind);
    if (type === indexType) return typeCode("integer", 8);
    if (!fir.RecordType.is(type)) return 0;
    const { name } = type.parameters;
    const code = this.codes.get(name) ?? FIRST_DERIVED + this.numbered.push(this.complete(type)) - 1;
    this.codes.set(name, code);
    return code;
  }

  private family(type: Type): Info[] {
    const descends = (info: Info): boolean => {
      const line = new Set<Info | undefined>([info]);
      for (const each of line) if (each?.parent_type) line.add(this.infos.get(recordName(each.parent_type)));
      return line.has(this.infos.get(recordName(type) ?? "")) && recordName(type) !== undefined;
    };
    return [...this.infos.values()].filter(descends);
  }

  /** The codes of a type and of all that extend it. */
  extensionsOf(type: Type): number[] {
    return this.family(type).map((info) => this.code(info.type));
  }

  /** The procedure that a type and each extension of it bind to a name. */
  bindings(type: Type, name: string): { code: number; procedure: string }[] {
    return this.family(type).flatMap((info) => {
      const entry = collect(info.dispatch_table, fir.DTEntry).find(
        ({ method, deferred }) => method === name && !deferred,
      );
      return entry ? { code: this.code(info.type), procedure: entry.proc } : [];
    });
  }

  address(b: Builder): Value {
    return llvm.addressOf(b, TABLE);
  }

  private describe(type: Type, initializers: Initializers): DerivedType {
    const info = this.infos.get(recordName(type));
    const defaults = new Map(
      info && collect(info.component_info, fir.DTComponent).map(({ name, init_val }) => [name, init_val]),
    );
    const fields = fir.RecordType.is(type) ? type.parameters.fields : [];
    const components = fields.map(({ name, type: held }, i): Component => {
      const [isBox, symbol] = [fir.AnyBox.is(held), defaults.get(name)];
      const element = isBox || fir.SequenceType.is(held) ? fir.scalarOf(held) : held;
      const given = symbol === undefined ? undefined : initializers.bytesOfGlobal(symbol);
      const initial = given ?? (isBox ? initializers.emptyBox(held) : undefined);
      return {
        offset: layoutOf(type).offsets[i],
        type: this.code(element),
        elementBytes: bytesOf(isBox ? held : element),
        count: isBox ? 1 : fir.extentsOf(held).reduce((x, y) => x * y, 1),
        attribute: isBox ? (fir.isAllocatable(held) ? "allocatable" : "pointer") : undefined,
        initial: initial && Array.from(initial, (byte) => String.fromCharCode(byte)).join(""),
      };
    });
    return { bytes: bytesOf(type), parent: info?.parent_type && this.code(info.parent_type), components };
  }

  /** Puts the table in the module, once all types have their codes. */
  emit(initializers: Initializers): void {
    const table: DerivedType[] = [];
    for (const type of this.numbered) table.push(this.describe(type, initializers));
    const value = StringAttr.get(`${JSON.stringify(table)}\0`);
    const b = new Builder(this.module.context, this.module.location).atEnd(this.module.regions[0].entry);
    llvm.global(b, { name: TABLE, size: stringToBytes(value.value).length, value, constant: true });
  }
}
