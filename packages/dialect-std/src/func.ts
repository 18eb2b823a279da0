import {
  conversion,
  type Dialect,
  defineDialect,
  FunctionType,
  flattenOp,
  SharedConversions,
  SymbolRefAttr,
} from "@terrace-ir/ir-core";
import { Call, CallIndirect, Constant, Func, Return } from "./ir/func/index.ts";
import { canonicalizations } from "./transforms/func/canonicalize.ts";

export * from "./ir/func/index.ts";

export const dialect: Dialect = defineDialect({
  name: "func",
  summary: "Functions and calls.",
  ops: [Func, Return, Call, CallIndirect, Constant],
  canonicalizations,
  provides: [SharedConversions.of(conversion(Constant, ({ operation }, _, c) => Boolean(flattenOp(operation, c))))],
  materializeConstant: (b, value, type) =>
    value instanceof SymbolRefAttr && type instanceof FunctionType
      ? b.create(Constant, { value: value.root, result: type }).result
      : undefined,
});
