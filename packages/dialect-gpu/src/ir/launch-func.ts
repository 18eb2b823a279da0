import {
  AnySymbolRef,
  AnyType,
  anyOf,
  Module as BuiltinModule,
  type Directive,
  defineOp,
  FunctionLike,
  i32,
  i64,
  indexType,
  optional,
  sameItems,
  type Type,
  typesOf,
  typeVariable,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { asyncSyntax, completion, dependencies } from "./async.ts";
import { Binary } from "./binaries.ts";
import { CONTAINER, Func, isKernel, Module } from "./functions.ts";
import { launchSizes, sizeFields } from "./launch.ts";

const AnySize = anyOf(indexType, i32, i64);

/** `: i64`, the type of all sizes, unless it is `index`. */
const SizeType: Directive = {
  parse(p, cluster) {
    const type = p.at(":") ? p.colonType() : indexType;
    return cluster ? [type, type, type, type] : [type];
  },
  print: (p, type: Type) => (type === indexType ? "" : `: ${p.type(type)}`),
};

/** `args(%a : f32, ...)`, or nothing. */
const Arguments: Directive = {
  parse(p) {
    const args = p.eat("args") ? p.list("(", ")", () => ({ name: p.operand(), type: p.colonType() })) : [];
    return [args.map(({ name }) => name), args.map(({ type }) => type)];
  },
  print: (p, args: readonly Value[]) =>
    args.length > 0 ? `args(${args.map((arg) => p.typedValues([arg])).join(", ")})` : "",
};

export const LaunchFunc = defineOp("gpu.launch_func", {
  summary: "Runs a kernel once for each invocation of a grid of workgroups.",
  operands: {
    ...dependencies,
    ...sizeFields(typeVariable(AnySize), AnySize),
    kernelOperands: variadic(AnyType),
    asyncObject: optional(AnyType),
  },
  results: completion,
  attributes: { kernel: AnySymbolRef },
  ...asyncSyntax(
    [
      "(`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel",
      "(`clusters` `in` ` ` `(` $clusterSizeX^ `,` $clusterSizeY `,` $clusterSizeZ `)`)?",
      "`blocks` `in` ` ` `(` $gridSizeX `,` $gridSizeY `,` $gridSizeZ `)`",
      "`threads` `in` ` ` `(` $blockSizeX `,` $blockSizeY `,` $blockSizeZ `)`",
      "custom<SizeType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), type($clusterSizeY), type($clusterSizeZ))",
      "(`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?",
      "custom<Arguments>($kernelOperands, type($kernelOperands)) attr-dict",
    ].join(" "),
    { SizeType, Arguments },
  ),
  verify(view, op) {
    if (!op.closest((parent) => BuiltinModule.is(parent))?.attribute(CONTAINER)) {
      throw op.error(`must stand in a module that has the attribute '${CONTAINER}'`);
    }
    const { cluster } = launchSizes(view);
    if (cluster.length % 3 !== 0 || new Set(typesOf(cluster)).size > 1)
      throw op.error("expects three cluster sizes of one type, or none");
  },
  verifySymbolUses({ kernel, kernelOperands }, op, symbols) {
    const container = op.closest((parent) => BuiltinModule.is(parent)) ?? op;
    const holder = symbols.lookup(container, kernel.root);
    if (Binary.is(holder)) return;
    if (!Module.is(holder)) throw op.error(`refers to @${kernel.root}, which is not a 'gpu.module' here`);
    const callee = FunctionLike.match(symbols.lookup(container, kernel));
    if (!callee) throw op.error(`refers to ${kernel}, which is not a function`);
    if (!isKernel(callee.operation)) throw op.error(`refers to ${kernel}, which is not marked as a kernel`);
    if (Func.is(callee.operation) && !sameItems(typesOf(kernelOperands), callee.type.inputs)) {
      throw op.error(
        `passes (${typesOf(kernelOperands).join(", ")}), but ${kernel} takes (${callee.type.inputs.join(", ")})`,
      );
    }
  },
});
