// A call of PRIF, with Fortran's references and boxes, becomes a call of a host function on scalars and descriptors:
//
//   fir.call @_QMprifPprif_co_sum(%a, %absent, %stat, %errmsg, %absent)
//
//   %status = func.call @prif_co_sum_f64_stat(%rank, %descriptor)
//   fir.store %status to %stat
//   scf.if %status != 0 { func.call @prif_errmsg(...) }
import * as fir from "@terrace-ir/dialect-fir/fir";
import { arith, func, llvm, scf } from "@terrace-ir/dialect-std";
import { callRuntime, flatten, type HostFunction, hostFunctions } from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  ComplexType,
  collect,
  DYNAMIC,
  definePass,
  FunctionType,
  IntegerType,
  i8,
  i32,
  i64,
  type Operation,
  type Pass,
  symbolName,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import { ifPresent, unconverted } from "./arguments.ts";
import { addressIn, descriptorOf } from "./descriptors.ts";
import { demangle, type Parameter, type Procedure, procedureType, SIGNATURES } from "./signatures.ts";

/** Flang's `CURRENT_TEAM`. */
const CURRENT_TEAM = -1;

/** One call of PRIF on its way to the runtime. */
class Lowering {
  constructor(
    readonly call: Operation,
    private readonly parameters: readonly Parameter[],
    private readonly functions: ReadonlyMap<string, HostFunction>,
  ) {}

  argument(parameter: Parameter): Value {
    return this.call.operand(this.parameters.indexOf(parameter));
  }

  load(b: Builder, parameter: Parameter): Value {
    return fir.load(b, this.argument(parameter));
  }

  /** The box of an argument, with the type that it had. */
  box(parameter: Parameter): Value {
    const source = unconverted(this.argument(parameter));
    return fir.AnyBox.is(source.type) ? source : this.argument(parameter);
  }

  /** A `team_type` has one component, which holds the runtime's handle. */
  teamAddress(b: Builder, type: Type = fir.ref(i64)): Value {
    return addressIn(b, this.box("team"), type);
  }

  team(b: Builder): Value {
    return fir.load(b, this.teamAddress(b));
  }

  /** Calls a host function as the ABI flattens it, since a box need not be any memref. */
  host(b: Builder, name: string, args: readonly Value[]): Value {
    const found = this.functions.get(`prif_${name}`)?.type;
    if (!found)
      throw new TerraceError(`images need the extension 'prif' of runtime-prif, for @prif_${name}`, b.location);
    const type = FunctionType.get(found.inputs.flatMap(flatten), found.results);
    return callRuntime(b, this.call, { name: `prif_${name}`, type }, args)[0];
  }

  answer(b: Builder, parameter: Parameter, name: string, ...args: Value[]): void {
    fir.store(b, this.host(b, name, args), this.argument(parameter));
  }

  /** A query about the team that is given, or else the current one. */
  aboutTeam(b: Builder, parameter: Parameter, name: string): void {
    const given = (b: Builder): void => this.answer(b, parameter, `${name}_with_team`, this.team(b));
    ifPresent(b, this.argument("team"), given, (b) => this.answer(b, parameter, name));
  }

  statement(b: Builder, name: string, ...args: Value[]): void {
    const withStat = (b: Builder): void => {
      const status = this.host(b, `${name}_stat`, args);
      fir.store(b, status, this.argument("stat"));
      for (const parameter of ["errmsg", "errmsg_alloc"] as const)
        ifPresent(b, this.argument(parameter), (b) => {
          const hasFailed = arith.cmpi(b, "ne", status, arith.constant(b, i32, 0));
          scf.ifThen(b, hasFailed, (b) => this.explain(b, this.box(parameter)));
        });
    };
    ifPresent(b, this.argument("stat"), withStat, (b) => void this.host(b, name, args));
  }

  reduce(b: Builder, name: string): void {
    const scalar = fir.scalarOf(this.box("a").type);
    const item = fir.CharacterType.is(scalar)
      ? IntegerType.get(8 * scalar.parameters.kind, "unsigned")
      : scalar instanceof ComplexType
        ? scalar.elementType
        : scalar;
    const typed = `${name}_${item}`;
    if (this.functions.has(`prif_${name}_ui8`) && !this.functions.has(`prif_${typed}`))
      throw new TerraceError(`'${name}' cannot combine values of type ${scalar}`, b.location);
    const a = descriptorOf(b, this.call, this.box("a"), item);
    const toOne = (b: Builder): void => this.statement(b, `${typed}_to`, ...a, this.load(b, "result_image"));
    ifPresent(b, this.argument("result_image"), toOne, (b) => this.statement(b, typed, ...a));
  }

  private explain(b: Builder, errmsg: Value): void {
    const write = (b: Builder, box: Value): void => void this.host(b, "errmsg", descriptorOf(b, this.call, box, i8));
    const isAllocated = arith.cmpi(b, "ne", addressIn(b, errmsg, i64), arith.constant(b, i64, 0));
    const variable = deferredLengthVariable(errmsg);
    if (!variable) {
      scf.ifThen(b, isAllocated, (b) => write(b, errmsg));
      return;
    }
    const text = fir.referent(errmsg.type);
    scf.ifThen(b, isAllocated, (b) => {
      b.create(fir.FreeMem, { heapref: addressIn(b, errmsg, fir.HeapType.get({ elementType: text })) });
    });
    const typeparams = [this.host(b, "errmsg_length", [])];
    const memref = b.value(fir.AllocMem, { in_type: text, typeparams });
    const box = b.value(fir.Embox, { memref, typeparams, res: errmsg.type });
    fir.store(b, box, variable);
    write(b, box);
  }
}

/** Flang passes an allocatable string's box by value. To get a message's length, it has to go back where it came from. */
function deferredLengthVariable(box: Value): Value | undefined {
  const variable = fir.Load.match(box.definingOp)?.memref;
  const text = fir.referent(box.type);
  const isAllocatable = fir.BoxType.is(box.type) && fir.HeapType.is(box.type.parameters.elementType);
  if (!isAllocatable || !fir.CharacterType.is(text) || text.parameters.length !== DYNAMIC) return undefined;
  return fir.Declare.match(variable?.definingOp)?.typeparams.length ? undefined : variable;
}

function hasAllocatableComponent(type: Type): boolean {
  const isAllocatable = (member: Type): boolean =>
    fir.AnyBox.is(member) ? fir.HeapType.is(member.parameters.elementType) : hasAllocatableComponent(member);
  return fir.membersOf(fir.scalarOf(type)).some(isAllocatable);
}

const LOWERINGS: Readonly<Record<Procedure, (c: Lowering, b: Builder) => void>> = {
  // The runtime is up before the program starts.
  init: (c, b) => fir.store(b, arith.constant(b, i32, 0), c.argument("stat")),
  this_image_no_coarray: (c, b) => c.aboutTeam(b, "image_index", "this_image"),
  num_images: (c, b) => c.answer(b, "num_images", "num_images"),
  num_images_with_team: (c, b) => c.aboutTeam(b, "num_images", "num_images"),
  num_images_with_team_number: (c, b) =>
    c.answer(b, "num_images", "num_images_with_team_number", c.load(b, "team_number")),
  team_number: (c, b) => c.aboutTeam(b, "team_number", "team_number"),
  get_team(c, b) {
    const get = (b: Builder, level: Value): void => fir.store(b, c.host(b, "get_team", [level]), c.teamAddress(b));
    ifPresent(
      b,
      c.argument("level"),
      (b) => get(b, c.load(b, "level")),
      (b) => get(b, arith.constant(b, i32, CURRENT_TEAM)),
    );
  },
  sync_all: (c, b) => c.statement(b, "sync_all"),
  sync_memory: (c, b) => c.statement(b, "sync_memory"),
  sync_team: (c, b) => c.statement(b, "sync_team", c.team(b)),
  sync_images(c, b) {
    const set = c.box("image_set");
    if (fir.scalarOf(set.type) !== i32) throw new TerraceError(`PRIF takes images as i32, got ${set.type}`, b.location);
    const listed = (b: Builder): void => c.statement(b, "sync_images", ...descriptorOf(b, c.call, set, i32));
    ifPresent(b, set, listed, (b) => c.statement(b, "sync_images_all"));
  },
  co_broadcast(c, b) {
    if (hasAllocatableComponent(c.box("a").type))
      throw new TerraceError("'co_broadcast' cannot copy allocatable components: broadcast each by itself", b.location);
    c.statement(b, "co_broadcast_i8", ...descriptorOf(b, c.call, c.box("a"), i8), c.load(b, "source_image"));
  },
  co_sum: (c, b) => c.reduce(b, "co_sum"),
  co_min: (c, b) => c.reduce(b, "co_min"),
  co_max: (c, b) => c.reduce(b, "co_max"),
  co_min_character: (c, b) => c.reduce(b, "co_min_character"),
  co_max_character: (c, b) => c.reduce(b, "co_max_character"),
  form_team(c, b) {
    const args = [c.load(b, "team_number"), llvm.nullPointer(b), c.teamAddress(b, llvm.ptr), arith.index(b, 0)];
    const withIndex = (b: Builder): void => c.statement(b, "form_team_with_index", ...args, c.load(b, "new_index"));
    ifPresent(b, c.argument("new_index"), withIndex, (b) => c.statement(b, "form_team", ...args));
  },
  change_team: (c, b) => c.statement(b, "change_team", c.team(b)),
  end_team: (c, b) => c.statement(b, "end_team"),
};

export const lowerPrif: Pass = definePass({
  name: "lower-prif",
  summary: "Turns calls of PRIF into calls of the runtime's host functions.",
  run(module) {
    const declarations = new Map(
      module.regions[0].entry.operations.flatMap((op) => {
        const procedure = demangle(symbolName(op));
        return procedure && func.Func.match(op)?.body.isEmpty ? [[procedure, op] as const] : [];
      }),
    );
    if (declarations.size === 0) return;
    const functions = new Map(module.context.facet(hostFunctions).map((each) => [each.name, each]));
    for (const { callee, args, operation } of collect(module, fir.Call)) {
      const procedure = demangle(callee);
      if (!procedure || !declarations.has(procedure)) continue;
      const type = procedureType(procedure);
      if (
        FunctionType.get(
          args.map((arg) => arg.type),
          operation.resultTypes,
        ) !== type
      )
        throw operation.error(`calls a procedure of PRIF, so its type must be ${type}`);
      LOWERINGS[procedure](new Lowering(operation, SIGNATURES[procedure], functions), Builder.before(operation));
      operation.erase();
    }
    for (const op of declarations.values()) op.erase();
  },
});
