import { type Attribute, type NamedAttribute, sortAttributes } from "../builtin/attribute.ts";
import type { Type } from "../builtin/type.ts";
import type { Directive, OpSyntax } from "../format/op-format.ts";
import type { Effect } from "../interfaces/effects.ts";
import type { Context } from "../ir/context.ts";
import type { Location } from "../ir/location.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { SymbolTables } from "../ir/symbols.ts";
import type { Use, Value } from "../ir/value.ts";
import type { ConstantLookup, FoldResult } from "../rewrite/fold.ts";
import type { OpParser } from "../text/op-parser.ts";
import type { OpPrinter } from "../text/op-printer.ts";
import type { AttributeKind } from "./attribute-kinds.ts";
import { buildOp, updateOp } from "./build.ts";
import { FieldGroups } from "./field-groups.ts";
import {
  type AttributeFields,
  type Field,
  type FieldsOf,
  listFields,
  type RegionFields,
  type RegionShape,
  type SuccessorFields,
  type ValueFields,
  type ViewOf,
} from "./fields.ts";
import type { Implement, Implementation, OpInterface } from "./interface.ts";
import type { Trait } from "./trait.ts";
import type { TypeSpec } from "./type-constraints.ts";
import { type ViewClass, viewClass } from "./view.ts";

/** The parts of a declaration that do not name fields. */
export interface OpBehaviour<View, Fields> {
  /** One sentence, for the reference page. */
  readonly summary: string;
  readonly traits?: readonly Trait[];
  /** All variadic fields have the same size, so no segment sizes are stored. */
  readonly equalSizes?: boolean;
  /** The custom syntax, in upstream's format language. */
  readonly format?: string;
  /** What `custom<Name>(...)` in the format stands for. */
  readonly directives?: Readonly<Record<string, Directive>>;
  /** Hand-written syntax, for what no format can say. It reads what follows the op's name. */
  readonly parse?: (p: OpParser) => Partial<Fields>;
  /** The text that follows the op's name, with its leading space. */
  readonly print?: (view: View, p: OpPrinter) => string;
  /** The terminator that the custom syntax may leave out of the op's regions. */
  readonly implicitTerminator?: () => AnyOpDefinition;
  /** The dialect whose prefix the ops directly inside may leave out. */
  readonly defaultDialect?: string;
  /** Names for results in the printed form, as in `%alloc`. A list has one entry per result. */
  readonly resultNames?: string | ((view: View) => string | readonly (string | undefined)[] | undefined);
  /** Names for the arguments of a region's entry block. */
  readonly argumentNames?: (view: View, region: Region) => readonly (string | undefined)[];
  /** All result types, where type variables cannot give them. It must not read the results. */
  readonly inferResultTypes?: (view: View, op: Operation) => readonly Type[];
  /** Throws `op.error(...)` for what the declared fields and traits do not rule out. */
  readonly verify?: (view: View, op: Operation) => void;
  readonly verifySymbolUses?: (view: View, op: Operation, symbols: SymbolTables) => void;
  /** All that the op does to memory. An op with no `effects` and no trait about them may do anything. */
  readonly effects?: (view: View) => readonly Effect[];
  /**
   * The constant or existing value that each result equals, without changing the IR.
   * `constant` gives the constant that an operand is known to be.
   */
  readonly fold?: (view: View, constant: ConstantLookup) => FoldResult | readonly FoldResult[] | undefined;
  readonly interfaces?: (implement: Implement<View>) => readonly Implementation[];
}

export interface OpSpec<O, R, A, G, S>
  extends OpBehaviour<NoInfer<ViewOf<O, R, A, G, S>>, NoInfer<FieldsOf<O, R, A, G, S>>> {
  readonly operands?: O;
  readonly results?: R;
  readonly attributes?: A;
  readonly regions?: G;
  readonly successors?: S;
}

/** An op definition or an interface: what patterns and `collect` select operations by. */
export interface OpMatcher<View> {
  match(op: Operation | undefined): View | undefined;
}

/** @internal What a declaration comes to. It is worked out when the op is first used, to keep start-up short. */
export interface OpLayout {
  readonly operands: FieldGroups<TypeSpec>;
  readonly results: FieldGroups<TypeSpec>;
  readonly regions: FieldGroups<RegionShape>;
  readonly successors: FieldGroups<"block">;
  readonly attributes: readonly AttributeField[];
  readonly properties: ReadonlySet<string>;
  /** The attributes of an op that is given none. */
  readonly defaults: readonly NamedAttribute[];
  /** The op that last met the declaration, as far as that goes. */
  readonly verified: { attributes: readonly NamedAttribute[] | undefined; operands: Type[]; results: Type[] };
}

/** @internal */
export interface AttributeField extends Field<AttributeKind<unknown>> {
  readonly fallback: Attribute | undefined;
}

/** Every declaration gets all these keys, in this order, so that reading one from any op is as fast as from one. */
const BLANK_SPEC = Object.fromEntries(
  `summary operands results attributes regions successors traits equalSizes format directives parse print implicitTerminator
   defaultDialect resultNames argumentNames inferResultTypes verify verifySymbolUses effects fold interfaces`
    .split(/\s+/)
    .map((key) => [key, undefined]),
);

/** A kind of operation. `View` is what `match` gives; `Fields` is what `Builder.create` takes. */
export class OpDefinition<View, Fields> implements OpMatcher<View> {
  readonly name: string;
  readonly dialect: string;
  /** The declaration. */
  readonly spec: OpSpec<any, any, any, any, any> & OpBehaviour<any, any>;
  /** False for the stand-in of an op that no installed dialect declares. */
  readonly isRegistered: boolean;
  readonly traits: ReadonlySet<Trait>;
  /** @internal */
  readonly traitBits: number;
  /** @internal */
  readonly traitVerifiers: readonly ((op: Operation) => void)[];
  private cachedLayout: OpLayout | undefined = undefined;
  private cachedImplementations: Map<OpInterface<unknown>, Implementation> | undefined = undefined;
  /** @internal */
  syntax: OpSyntax | undefined = undefined;
  private viewClass: ViewClass | undefined = undefined;

  /** @internal */
  constructor(name: string, spec: OpBehaviour<any, any>, isRegistered: boolean) {
    this.name = name;
    this.dialect = name.split(".")[0];
    this.spec = { ...BLANK_SPEC, ...spec };
    this.isRegistered = isRegistered;
    const traits = new Set(spec.traits);
    for (const trait of traits) for (const implied of trait.implies) traits.add(implied);
    this.traits = traits;
    this.traitBits = 0;
    for (const { bit } of traits) this.traitBits |= bit;
    this.traitVerifiers = [...traits].flatMap((trait) => trait.verify ?? []);
  }

  is(op: Operation | undefined): boolean {
    return op?.definition === this;
  }

  /** The op's view, if it is of this kind. */
  match(op: Operation | undefined): View | undefined {
    return op?.definition === this ? this.view(op) : undefined;
  }

  /** The view of the op that defines a value, if it is of this kind. */
  producing(value: Value | undefined): View | undefined {
    return this.match(value?.definingOp);
  }

  /** The view of an op that is known to be of this kind. Its fields always read the op as it is now. */
  view(op: Operation): View {
    if (op.definition !== this) throw op.error(`stands where '${this.name}' is expected`);
    this.viewClass ??= viewClass(this.layout);
    return new this.viewClass(op) as View;
  }

  /** A detached operation. */
  build(context: Context, location: Location, fields: Fields): Operation {
    return buildOp(this, context, location, fields as Record<string, unknown>);
  }

  /** Changes some operands, attributes or successors of an op in place. */
  update(op: Operation, fields: Partial<Fields>): void {
    updateOp(this, op, fields as Record<string, unknown>);
  }

  /** The operand slots of one field. */
  uses(op: Operation, field: keyof Fields & string): Use[] {
    const { operands } = this.layout;
    return operands.slice(op, operands.indexOf(field), op.operandUses);
  }

  /** Whether an attribute belongs to the op's declaration. */
  isProperty(name: string): boolean {
    return this.layout.properties.has(name);
  }

  /** @internal */
  get layout(): OpLayout {
    this.cachedLayout ??= layOut(this.spec);
    return this.cachedLayout;
  }

  /** @internal */
  get implementations(): ReadonlyMap<OpInterface<unknown>, Implementation> {
    this.cachedImplementations ??= new Map(
      this.spec.interfaces?.((iface, model) => ({ interface: iface, model })).map((each) => [each.interface, each]),
    );
    return this.cachedImplementations;
  }
}

export type AnyOpDefinition = OpDefinition<any, any>;

/** The view of a definition: `OpView<typeof Load>`. */
export type OpView<Definition> = Definition extends OpDefinition<infer View, any> ? View : never;

/** What a builder takes for a definition: `OpFields<typeof Load>`. */
export type OpFields<Definition> = Definition extends OpDefinition<any, infer Fields> ? Fields : never;

function layOut(spec: OpSpec<any, any, any, any, any>): OpLayout {
  const operands = new FieldGroups<TypeSpec>("operand", listFields(spec.operands), spec.equalSizes ?? false);
  const results = new FieldGroups<TypeSpec>("result", listFields(spec.results), spec.equalSizes ?? false);
  const attributes = listFields<AttributeKind<unknown>>(spec.attributes).map((field) => ({
    ...field,
    fallback: field.arity === "default" ? field.of.encode(field.value) : undefined,
  }));
  const sizes = [operands, results].flatMap((groups) => groups.sizesAttribute ?? []);
  return {
    operands,
    results,
    regions: new FieldGroups("region", listFields(spec.regions), true),
    successors: new FieldGroups("successor", listFields(spec.successors), true),
    attributes,
    properties: new Set([...attributes.map((field) => field.name), ...sizes]),
    defaults: sortAttributes(
      attributes.flatMap(({ name, stored, fallback }) => (stored && fallback ? { name, value: fallback } : [])),
    ),
    verified: { attributes: undefined, operands: [], results: [] },
  };
}

type None = Record<never, never>;

/** Declares an op. Its parser, printer, verifier, builder and types all follow from the declaration. */
export function defineOp<
  const O extends ValueFields = None,
  const R extends ValueFields = None,
  const A extends AttributeFields = None,
  const G extends RegionFields = None,
  const S extends SuccessorFields = None,
>(name: string, spec: OpSpec<O, R, A, G, S>): OpDefinition<ViewOf<O, R, A, G, S>, FieldsOf<O, R, A, G, S>> {
  return new OpDefinition(name, spec, true);
}

/** The name under which an unregistered op keeps its properties, which may be any attribute. */
export const OPAQUE_PROPERTIES = "";

/** @internal */
export function unregisteredOp(name: string): AnyOpDefinition {
  return new OpDefinition(name, { summary: "An op of a dialect that is not installed." }, false);
}
