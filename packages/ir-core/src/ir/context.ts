import type { Attribute } from "../builtin/attribute.ts";
import { builtin } from "../builtin/ops.ts";
import type { Type } from "../builtin/type.ts";
import { type Contribution, type Dialect, type Extension, type Facet, flattenExtensions } from "../define/dialect.ts";
import type { Implementation, OpInterface } from "../define/interface.ts";
import { type AnyOpDefinition, unregisteredOp } from "../define/op.ts";
import type { AttributeDefinition, TypeDefinition } from "../define/parametric.ts";
import { type Diagnostic, TerraceError } from "../diagnostics/diagnostic.ts";
import type { Pass } from "../passes/pass.ts";
import { genericPasses } from "../transforms/index.ts";
import type { Builder } from "./builder.ts";
import type { Operation } from "./operation.ts";
import { howToInstall } from "./packages.ts";
import type { Value } from "./value.ts";

export interface ContextOptions {
  /** Accepts operations, types and attributes of dialects that are not installed, in their generic form. */
  readonly allowUnregistered?: boolean;
  /** Receives warnings and remarks. Errors are thrown. */
  readonly onDiagnostic?: (diagnostic: Diagnostic) => void;
}

/** Hears of changes to the IR as they happen. */
export interface Listener {
  /** The operation was inserted, moved or modified. */
  changed(op: Operation): void;
  /** The value lost a use. */
  released(value: Value): void;
}

/** The dialects of one compilation, and all that they bring. */
export class Context {
  /** Grows with every change to any operation of this context. */
  revision = 0;
  /** The rewrite driver that is running. */
  listener: Listener | undefined = undefined;
  /** Receives warnings and remarks. */
  onDiagnostic: ((diagnostic: Diagnostic) => void) | undefined;
  readonly allowUnregistered: boolean;
  /** All installed extensions, each after those that it requires. */
  readonly contributions: readonly Contribution[];
  readonly ops: ReadonlyMap<string, AnyOpDefinition>;
  readonly types: ReadonlyMap<string, TypeDefinition<unknown>>;
  readonly attributes: ReadonlyMap<string, AttributeDefinition<unknown>>;
  readonly passes: ReadonlyMap<string, Pass>;
  private readonly dialects: ReadonlyMap<string, Dialect>;
  private readonly attached = new Map<OpInterface<unknown>, Map<AnyOpDefinition, Implementation>>();
  private readonly unregistered = new Map<string, AnyOpDefinition>();

  constructor(extensions: Extension = [], options: ContextOptions = {}) {
    this.onDiagnostic = options.onDiagnostic;
    this.allowUnregistered = options.allowUnregistered ?? false;
    this.contributions = flattenExtensions([builtin, genericPasses, extensions]);
    const dialects = this.contributions.filter((each): each is Dialect => "name" in each);
    this.dialects = byName("dialect", dialects);
    this.ops = byName(
      "op",
      dialects.flatMap((dialect) => dialect.ops ?? []),
    );
    this.types = byName(
      "type",
      dialects.flatMap((dialect) => dialect.types ?? []),
    );
    this.attributes = byName(
      "attribute",
      dialects.flatMap((dialect) => dialect.attributes ?? []),
    );
    this.passes = byName(
      "pass",
      this.contributions.flatMap((each) => each.passes ?? []),
    );
    for (const { definition, ...implementation } of this.contributions.flatMap((each) => each.attachments ?? [])) {
      const table = this.attached.get(implementation.interface) ?? new Map();
      this.attached.set(implementation.interface, table.set(definition, implementation));
    }
  }

  dialect(name: string): Dialect | undefined {
    return this.dialects.get(name);
  }

  /** All that the installed extensions provide for a facet. */
  facet<T>(facet: Facet<T>): T[] {
    const provisions = this.contributions.flatMap((each) => each.provides ?? []);
    return provisions.flatMap((provision) => (provision.facet === facet ? (provision.values as T[]) : []));
  }

  /** Reports a warning or a remark. */
  report(diagnostic: Diagnostic): void {
    this.onDiagnostic?.(diagnostic);
  }

  /** Asks `preferred`, then each other dialect, for a constant operation. */
  materializeConstant(b: Builder, value: Attribute, type: Type, preferred?: string): Value | undefined {
    let constant = preferred ? this.dialects.get(preferred)?.materializeConstant?.(b, value, type) : undefined;
    if (constant) return constant;
    for (const dialect of this.dialects.values()) constant ??= dialect.materializeConstant?.(b, value, type);
    return constant;
  }

  /** @internal Says how to get a dialect that is not installed. */
  missingDialect(name: string): string {
    const remedy = howToInstall(name) ?? "add its plugin, or read its generic form with --allow-unregistered-dialect";
    return `the dialect '${name}' is not installed; ${remedy}`;
  }

  /** @internal */
  attachment(iface: OpInterface<unknown>, definition: AnyOpDefinition): Implementation | undefined {
    return this.attached.get(iface)?.get(definition);
  }

  /** @internal The stand-in definition of an op that no dialect declares. */
  unregisteredOp(name: string): AnyOpDefinition {
    if (!this.unregistered.has(name)) this.unregistered.set(name, unregisteredOp(name));
    return this.unregistered.get(name)!;
  }
}

function byName<T extends { readonly name: string }>(what: string, items: readonly T[]): Map<string, T> {
  const table = new Map<string, T>();
  for (const item of items) {
    if ((table.get(item.name) ?? item) !== item) {
      throw new TerraceError(`two installed extensions both define the ${what} '${item.name}'`);
    }
    table.set(item.name, item);
  }
  return table;
}
