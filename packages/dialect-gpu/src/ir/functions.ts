import {
  AffineScope,
  AllocationScope,
  AnyDictionary,
  AnyType,
  arrayOf,
  attributeKind,
  confined,
  DefinesSymbol,
  DenseI32Array,
  DialectAttribute,
  defineOp,
  FunctionLike,
  functionAttributes,
  GraphRegions,
  hasParent,
  IsolatedFromAbove,
  NoRegionArguments,
  NoTerminator,
  OpaqueAttr,
  type Operation,
  optional,
  Pure,
  parseSignature,
  printSignature,
  ReturnLike,
  StringAttr,
  SymbolName,
  SymbolScope,
  sameItems,
  symbolName,
  typesOf,
  UnitAttr,
  variadic,
  verifySignature,
} from "@terrace-ir/ir-core";
import {
  attributionsAfter,
  parseAttributions,
  printAttributions,
  verifyAttributions,
  WORKGROUP_COUNT,
  workgroupCount,
} from "./attributions.ts";

/** The attribute of a module that may launch kernels by name. */
export const CONTAINER = "gpu.container_module";
/** The attribute of a function that the host may launch. */
export const KERNEL = "gpu.kernel";

export function isKernel(op: Operation): boolean {
  return op.attribute(KERNEL) !== undefined;
}

/** An attribute of a vendor's dialect, which need not be installed. */
export const VendorAttribute = attributeKind(
  "an attribute of a dialect",
  (attribute) => attribute instanceof OpaqueAttr || attribute instanceof DialectAttribute,
);
export const KnownSize = confined(DenseI32Array, "an array<i32> of three sizes", (sizes) => sizes.length === 3);

export const Module = defineOp("gpu.module", {
  summary: "Holds the kernels and functions that are compiled for a device together.",
  attributes: {
    sym_name: SymbolName,
    targets: optional(confined(arrayOf(VendorAttribute), "one or more targets", (targets) => targets.length > 0)),
    offloadingHandler: optional(VendorAttribute),
  },
  regions: { bodyRegion: "single-block" },
  traits: [IsolatedFromAbove, NoRegionArguments, SymbolScope, DefinesSymbol, GraphRegions, NoTerminator],
  format: "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion",
});

const { function_type, arg_attrs, res_attrs } = functionAttributes;
const SPELLED = [
  "sym_name",
  "function_type",
  "arg_attrs",
  "res_attrs",
  "workgroup_attrib_attrs",
  "private_attrib_attrs",
];

export const Func = defineOp("gpu.func", {
  summary: "A kernel, or a function that kernels call, with its workgroup and private buffers.",
  attributes: {
    function_type,
    arg_attrs,
    res_attrs,
    workgroup_attrib_attrs: optional(arrayOf(AnyDictionary)),
    private_attrib_attrs: optional(arrayOf(AnyDictionary)),
    known_block_size: optional(KnownSize),
    known_grid_size: optional(KnownSize),
    known_cluster_size: optional(KnownSize),
  },
  regions: { body: "any" },
  traits: [hasParent("gpu.module"), DefinesSymbol, IsolatedFromAbove, AffineScope, AllocationScope],
  parse(p) {
    const name = p.symbol();
    const { signature, args } = parseSignature(p);
    if (args.length !== signature.function_type.inputs.length) throw p.opError("needs names for its arguments");
    const [shared, own] = [parseAttributions(p, "workgroup"), parseAttributions(p, "private")];
    const kernel = p.eat("kernel") ? [{ name: KERNEL, value: UnitAttr.instance }] : [];
    return {
      ...signature,
      workgroup_attrib_attrs: shared.attributes,
      private_attrib_attrs: own.attributes,
      attributes: [
        ...p.keywordAttributes(),
        ...kernel,
        { name: "sym_name", value: StringAttr.get(name) },
        workgroupCount(shared.args.length),
      ],
      body: p.region([...args, ...shared.args, ...own.args]),
    };
  },
  print(view, p) {
    const { operation, body } = view;
    const buffers = attributionsAfter(operation, view.function_type.inputs.length);
    return [
      ` ${p.symbol(symbolName(operation) ?? "")}${printSignature(p, view, body)}`,
      printAttributions(p, "workgroup", buffers.workgroup, view.workgroup_attrib_attrs),
      printAttributions(p, "private", buffers.private, view.private_attrib_attrs),
      isKernel(operation) ? " kernel" : "",
      p.keywordAttributes(operation, [...SPELLED, KERNEL, WORKGROUP_COUNT]),
      ` ${p.region(body, { showArguments: false })}`,
    ].join("");
  },
  verify(view, op) {
    if (symbolName(op) === undefined) throw op.error("needs a string attribute 'sym_name'");
    if (isKernel(op) && view.function_type.results.length > 0) throw op.error("is a kernel, so it returns nothing");
    verifyAttributions(op, view.function_type.inputs.length);
    verifySignature(op, view, view.body);
  },
  interfaces: (implement) => [
    implement(FunctionLike, ({ operation, function_type: type, body }) => ({
      operation,
      name: symbolName(operation) ?? "",
      type,
      body,
    })),
  ],
});

export const Return = defineOp("gpu.return", {
  summary: "Ends a device function with its results.",
  operands: { operands: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent("gpu.func")],
  format: "attr-dict ($operands^ `:` type($operands))?",
  verify({ operands }, op) {
    const results = Func.match(op.parentOp)?.function_type.results;
    if (!results || sameItems(typesOf(operands), results)) return;
    throw op.error(`returns (${typesOf(operands).join(", ")}), but its function returns (${results.join(", ")})`);
  },
});
