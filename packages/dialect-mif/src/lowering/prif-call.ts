import * as fir from "@terrace-ir/dialect-fir/fir";
import { arith, func, scf } from "@terrace-ir/dialect-std";
import {
  type Builder,
  DYNAMIC,
  i32,
  type Operation,
  SymbolTable,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { atEntry, ifPresent, unconverted } from "./arguments.ts";
import { mangle, type Parameter, type Procedure, parameterType, procedureType, SIGNATURES } from "./signatures.ts";

/** What is given for PRIF's dummy arguments. The others are absent. `errmsg` may also be allocatable. */
export type Actuals = Partial<Record<Parameter, Value>>;

/** Calls PRIF's procedures from one module, and declares each once. */
export class PrifCaller {
  private readonly symbols: SymbolTable;
  private readonly declared = new Set<Procedure>();

  constructor(private readonly module: Operation) {
    this.symbols = new SymbolTable(module);
  }

  call(b: Builder, procedure: Procedure, given: Actuals): void {
    this.declare(b, procedure);
    const isAllocatable = given.errmsg && holdsAllocatable(given.errmsg.type);
    const actuals = isAllocatable ? { ...given, errmsg: undefined, errmsg_alloc: given.errmsg } : given;
    const passing = new Passing(b);
    const args = SIGNATURES[procedure].map((parameter) => passing.pass(parameter, actuals[parameter]));
    fir.call(b, mangle(procedure), args);
    passing.finish();
  }

  /** Calls a procedure that answers in its last argument. */
  query(b: Builder, procedure: Procedure, given: Actuals = {}): Value {
    const parameters: readonly Parameter[] = SIGNATURES[procedure];
    const answer = parameters[parameters.length - 1];
    const variable = temporary(b, fir.referent(parameterType(answer)));
    this.call(b, procedure, { ...given, [answer]: variable });
    return fir.load(b, variable);
  }

  private declare(b: Builder, procedure: Procedure): void {
    if (this.declared.has(procedure)) return;
    this.declared.add(procedure);
    const [name, type] = [mangle(procedure), procedureType(procedure)];
    const symbol = this.symbols.lookup(name) ?? func.declare(b.atEnd(this.module.regions[0].entry), name, type);
    if (func.Func.match(symbol)?.function_type !== type)
      throw new TerraceError(`@${name} is a procedure of PRIF, so its type must be ${type}`, symbol.location);
  }
}

export function temporary(b: Builder, type: Type): Value {
  return fir.alloca(atEntry(b), type);
}

function holdsAllocatable(type: Type): boolean {
  return fir.HeapType.is(type) || (fir.AnyReferenceOrBox.is(type) && holdsAllocatable(type.parameters.elementType));
}

/** Flang passes an optional argument on by value, as `fir.if %present { load } else { 0 }`. This finds the condition. */
function presenceOf(value: Value): Value | undefined {
  const choice = fir.If.match(unconverted(value).definingOp);
  if (choice?.operation.results.length !== 1) return undefined;
  const [given, otherwise] = choice.operation.regions.map((region) => region.entry.last?.operand(0));
  const isZero = otherwise && arith.constantInteger(otherwise) === 0n;
  return isZero && fir.Load.is(given?.definingOp) ? choice.condition : undefined;
}

/** Turns one call's actual arguments into what PRIF takes. Integers of another kind go through temporaries. */
class Passing {
  private readonly afterwards: (() => void)[] = [];

  constructor(private readonly b: Builder) {}

  pass(parameter: Parameter, actual: Value | undefined): Value {
    const { b } = this;
    const type = parameterType(parameter);
    if (!actual) return fir.absent(b, type);
    if (parameter === "image_set") return fir.convert(b, this.imageSet(this.boxed(actual)), type);
    if (fir.BoxType.is(type)) return fir.convert(b, this.boxed(actual), type);
    if (!fir.AnyReference.is(actual.type)) {
      const variable = this.stored(actual, fir.referent(type));
      const isPresent = parameter === "result_image" ? presenceOf(actual) : undefined;
      return isPresent ? arith.select(b, isPresent, variable, fir.absent(b, type)) : variable;
    }
    return fir.referent(actual.type) === fir.referent(type) ? fir.convert(b, actual, type) : this.copiedOut(actual);
  }

  finish(): void {
    for (const action of this.afterwards) action();
  }

  private boxed(value: Value): Value {
    if (!fir.AnyReference.is(value.type)) return value;
    if (fir.AnyBox.is(value.type.parameters.elementType)) return fir.load(this.b, value);
    const [extents, scalar] = [fir.extentsOf(value.type), fir.scalarOf(value.type)];
    if (extents.includes(DYNAMIC) || (fir.CharacterType.is(scalar) && scalar.parameters.length === DYNAMIC))
      throw new TerraceError(`PRIF needs a box, since ${value.type} does not have its size`, this.b.location);
    return fir.embox(this.b, value, { shape: extents.length > 0 ? fir.shape(this.b, extents) : undefined });
  }

  private stored(value: Value, type: Type): Value {
    const variable = temporary(this.b, type);
    fir.store(this.b, fir.convert(this.b, value, type), variable);
    return variable;
  }

  /** For a `stat` of another kind, which may itself be absent. */
  private copiedOut(actual: Value): Value {
    const { b } = this;
    const variable = temporary(b, i32);
    const copy = (b: Builder): void =>
      fir.store(b, fir.convert(b, fir.load(b, variable), fir.referent(actual.type)), actual);
    this.afterwards.push(() => ifPresent(b, actual, copy));
    return arith.select(b, b.value(fir.IsPresent, { val: actual }), variable, fir.absent(b, variable.type));
  }

  private imageSet(set: Value): Value {
    const { b } = this;
    const element = fir.scalarOf(set.type);
    const isScalar = fir.extentsOf(set.type).length === 0;
    const list = isScalar
      ? fir.rebox(b, set, { shape: fir.shape(b, [1]), type: fir.box(fir.array([1], element)) })
      : set;
    if (element === i32) return list;
    const length = fir.extent(b, list, 0);
    const heapref = b.value(fir.AllocMem, { in_type: fir.array([DYNAMIC], i32), shape: [length] });
    const copy = fir.embox(b, heapref, { shape: fir.shape(b, [length]) });
    scf.forLoop(b, { from: 0, to: length }, (b, i) => {
      const subscripts = [arith.addi(b, i, arith.index(b, 1))];
      fir.store(
        b,
        fir.convert(b, fir.load(b, fir.element(b, list, subscripts)), i32),
        fir.element(b, copy, subscripts),
      );
    });
    this.afterwards.push(() => b.create(fir.FreeMem, { heapref }));
    return copy;
  }
}
