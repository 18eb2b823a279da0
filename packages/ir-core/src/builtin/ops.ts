import { SymbolName, Text } from "../define/attribute-kinds.ts";
import { type Dialect, defineDialect } from "../define/dialect.ts";
import { optional, variadic } from "../define/fields.ts";
import { defineOp } from "../define/op.ts";
import {
  AffineScope,
  GraphRegions,
  IsolatedFromAbove,
  NoRegionArguments,
  NoTerminator,
  Pure,
} from "../define/traits.ts";
import { AnyType } from "../define/type-constraints.ts";
import { DefinesSymbol, SymbolScope } from "../ir/symbols.ts";
import { typesOf } from "../ir/value.ts";
import { sameItems } from "./type.ts";

export const Module = defineOp("builtin.module", {
  summary: "Holds functions, globals and other symbols.",
  attributes: { sym_name: optional(SymbolName), sym_visibility: optional(Text) },
  regions: { body: "single-block" },
  traits: [AffineScope, IsolatedFromAbove, NoRegionArguments, SymbolScope, DefinesSymbol, GraphRegions, NoTerminator],
  defaultDialect: "builtin",
  format: "($sym_name^)? attr-dict-with-keyword $body",
  verify(_, op) {
    const stray = op.discardableAttributes.find(({ name }) => !name.includes("."));
    if (stray) throw op.error(`takes only attributes with a dialect's prefix, got '${stray.name}'`);
  },
});

export const UnrealizedConversionCast = defineOp("builtin.unrealized_conversion_cast", {
  summary: "Stands between converted and unconverted code, until both sides agree on their types.",
  operands: { inputs: variadic(AnyType) },
  results: { outputs: variadic(AnyType) },
  traits: [Pure],
  format: "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
  verify({ outputs }, op) {
    if (outputs.length === 0) throw op.error("expects at least one result");
  },
  fold({ inputs, outputs, operation }) {
    const producer = inputs[0]?.definingOp;
    const undoes = producer?.definition === operation.definition && sameItems(producer.results, inputs);
    const candidates = undoes ? [inputs, producer.operands] : [inputs];
    return candidates.find((values) => sameItems(typesOf(values), typesOf(outputs)));
  },
});

/** The dialect that every context has. */
export const builtin: Dialect = defineDialect({
  name: "builtin",
  summary: "Modules, and casts that last only during a conversion.",
  ops: [Module, UnrealizedConversionCast],
});
