import type { Attribute, NamedAttribute } from "../builtin/attribute.ts";
import type { Type } from "../builtin/type.ts";
import type { Builder } from "../ir/builder.ts";
import type { Operation } from "../ir/operation.ts";
import type { Value } from "../ir/value.ts";
import type { Pass } from "../passes/pass.ts";
import type { Stage, Step } from "../pipeline/steps.ts";
import type { Pattern } from "../rewrite/pattern.ts";
import type { Attachment } from "./interface.ts";
import type { AnyOpDefinition } from "./op.ts";
import type { AttributeDefinition, TypeDefinition } from "./parametric.ts";

/** What a package brings to a compilation. It is a plain value: installing it is passing it in. */
export interface Contribution {
  /** Installed along with this. A function lets two dialects require each other. */
  readonly requires?: Extension | (() => Extension);
  /** Passes that a pipeline's text may name. */
  readonly passes?: readonly Pass[];
  /** Patterns for `--canonicalize`. */
  readonly canonicalizations?: readonly Pattern[];
  /** Patterns that `compile` applies at the start of a stage, along with those of all other extensions. */
  readonly lowering?: Partial<Record<Stage, readonly Pattern[]>>;
  /** Steps of `compile`'s pipeline. */
  readonly steps?: readonly Step[];
  /** Interfaces for ops that are declared elsewhere. */
  readonly attachments?: readonly Attachment[];
  /** Values for the facets that other packages define. */
  readonly provides?: readonly Provision[];
}

/** A contribution with a namespace of ops, types and attributes. */
export interface Dialect extends Contribution {
  readonly name: string;
  readonly summary?: string;
  readonly ops?: readonly AnyOpDefinition[];
  readonly types?: readonly TypeDefinition<any, any>[];
  readonly attributes?: readonly AttributeDefinition<any, any>[];
  /** Makes the op for a constant that folding found, or declines. */
  readonly materializeConstant?: (b: Builder, value: Attribute, type: Type) => Value | undefined;
  /** Checks an attribute named `dialect.name` on any op. */
  readonly verifyAttribute?: (op: Operation, attribute: NamedAttribute) => void;
  /** Checks an attribute named `dialect.name` on an argument of a function. */
  readonly verifyArgumentAttribute?: (op: Operation, attribute: NamedAttribute) => void;
}

/** Extensions nest in arrays. One that appears twice is installed once. */
export type Extension = Contribution | Dialect | readonly Extension[];

export function defineDialect(dialect: Dialect): Dialect {
  for (const { name } of [dialect.ops, dialect.types, dialect.attributes].flatMap(
    (each): readonly { name: string }[] => each ?? [],
  )) {
    if (!name.startsWith(`${dialect.name}.`))
      throw new TypeError(`'${name}' does not belong in the dialect '${dialect.name}'`);
  }
  return dialect;
}

/** Passes, steps, patterns and interfaces for the ops of other dialects. */
export function defineExtension(contribution: Contribution): Contribution {
  return contribution;
}

export function flattenExtensions(root: Extension): Contribution[] {
  const seen = new Set<Extension>();
  const flat: Contribution[] = [];
  const visit = (extension: Extension): void => {
    if (seen.has(extension)) return;
    seen.add(extension);
    if (Array.isArray(extension)) {
      for (const each of extension) visit(each);
    } else {
      const { requires = [] } = extension as Contribution;
      visit(typeof requires === "function" ? requires() : requires);
      flat.push(extension as Contribution);
    }
  };
  visit(root);
  return flat;
}

export interface Provision {
  readonly facet: Facet<any>;
  readonly values: readonly unknown[];
}

/** A list that one package defines and any extension adds to, such as the host functions. Read it with `context.facet`. */
export interface Facet<T> {
  readonly name: string;
  /** List the result in `provides`. */
  of(...values: T[]): Provision;
}

export function defineFacet<T>(name: string): Facet<T> {
  const facet: Facet<T> = { name, of: (...values) => ({ facet, values }) };
  return facet;
}
