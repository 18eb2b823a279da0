import { arith } from "@terrace-ir/dialect-std";
import {
  AnyAttribute,
  AnyType,
  arrayOf,
  CallLike,
  DefinesSymbol,
  DenseI64Array,
  defineOp,
  enumeration,
  Flag,
  FlatSymbolRef,
  FunctionType,
  hasParent,
  I32,
  I64,
  IsolatedFromAbove,
  i32,
  optional,
  Pure,
  parseValue,
  printValue,
  ReturnLike,
  SymbolName,
  SymbolRefAttr,
  Terminator,
  Text,
  Token,
  TypeValue,
  typesOf,
  variadic,
  withDefault,
} from "@terrace-ir/ir-core";
import { InlineFlags, ProcedureFlags } from "./attributes.ts";
import { AnyBox } from "./types.ts";

export const Call = defineOp("fir.call", {
  summary: "Calls a procedure by its name, or else the one that is its first operand.",
  operands: { args: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: {
    callee: optional(FlatSymbolRef),
    procedure_attrs: optional(ProcedureFlags),
    inline_attr: optional(InlineFlags),
    fastmath: withDefault(arith.FastMath, []),
  },
  parse(p) {
    const target = p.at(Token.Value) ? p.operand() : p.symbol();
    const operands = p.operands("(", ")");
    const procedure_attrs = p.eat("proc_attrs") ? parseValue(ProcedureFlags, p) : undefined;
    const fastmath = p.eat("fastmath") ? parseValue(arith.FastMath, p) : undefined;
    const attributes = p.optionalAttributes();
    p.expect(":");
    const type = p.functionType();
    const args = p.resolveAll(operands, type.inputs);
    const fields = { procedure_attrs, fastmath, attributes, results: type.results };
    return typeof target === "string"
      ? { ...fields, callee: target, args }
      : { ...fields, args: [p.resolve(target, type), ...args] };
  },
  print({ operation, callee, args, procedure_attrs, fastmath }, p) {
    const passed = args.slice(callee === undefined ? 1 : 0);
    return [
      ` ${callee === undefined ? p.value(args[0]) : p.symbol(callee)}(${p.values(passed)})`,
      procedure_attrs ? ` proc_attrs${printValue(ProcedureFlags, procedure_attrs, p)}` : "",
      fastmath.length > 0 ? ` fastmath${printValue(arith.FastMath, fastmath, p)}` : "",
      p.attributes(operation, ["callee", "procedure_attrs", "fastmath"]),
      ` : ${p.functionType(typesOf(passed), operation.resultTypes)}`,
    ].join("");
  },
  verify({ callee, args }, op) {
    if (callee === undefined && !(args[0]?.type instanceof FunctionType)) throw op.error("needs a procedure to call");
  },
  interfaces: (implement) => [
    implement(CallLike, ({ operation: { operandUses }, callee, args }) =>
      callee === undefined
        ? { callee: args[0], arguments: operandUses.slice(1) }
        : { callee: SymbolRefAttr.get(callee), arguments: operandUses },
    ),
  ],
});

export const Dispatch = defineOp("fir.dispatch", {
  summary: "Calls the procedure that the dynamic type of an object binds to a name.",
  operands: { object: AnyBox, args: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { method: Text, pass_arg_pos: optional(I32), procedure_attrs: optional(ProcedureFlags) },
  format: `$method \`(\` $object \`:\` type($object) \`)\` (\` \` \`(\` $args^ \`:\` type($args) \`)\`)? (\`->\` type($results)^)?
    (\`proc_attrs\` $procedure_attrs^)? attr-dict`,
});

export const AddrOf = defineOp("fir.address_of", {
  summary: "The address of a global, or a procedure as a value.",
  results: { resTy: AnyType },
  attributes: { symbol: FlatSymbolRef },
  traits: [Pure],
  format: "`(` $symbol `)` attr-dict `:` type($resTy)",
});

export const HasValue = defineOp("fir.has_value", {
  summary: "Gives a global its first value.",
  operands: { resval: AnyType },
  traits: [Terminator, hasParent("fir.global")],
  format: "$resval attr-dict `:` type($resval)",
});

export const Global = defineOp("fir.global", {
  summary: "A variable or a constant that lasts as long as the program.",
  attributes: {
    sym_name: SymbolName,
    type: TypeValue,
    initVal: optional(AnyAttribute),
    constant: Flag,
    target: Flag,
    linkName: optional(Text),
    alignment: optional(I64),
  },
  regions: { region: "any" },
  traits: [DefinesSymbol, IsolatedFromAbove],
  parse: (p) => ({
    linkName: p.at(Token.Identifier) ? p.identifier() : undefined,
    sym_name: p.symbol(),
    initVal: p.at("(") ? p.enclosed("(", ")", () => p.attribute()) : undefined,
    attributes: p.optionalAttributes(),
    constant: p.eat("constant"),
    target: p.eat("target"),
    type: p.colonType(),
    region: p.at("{") ? p.region() : undefined,
  }),
  print: ({ operation, linkName, sym_name, initVal, constant, target, type, region }, p) =>
    [
      `${linkName ? ` ${linkName}` : ""} ${p.symbol(sym_name)}${initVal ? `(${p.attribute(initVal)})` : ""}`,
      p.attributes(operation, ["sym_name", "symref", "type", "initVal", "constant", "target", "linkName"]),
      `${constant ? " constant" : ""}${target ? " target" : ""} : ${p.type(type)}`,
      region.isEmpty ? "" : ` ${p.region(region)}`,
    ].join(""),
});

export const UseStmt = defineOp("fir.use_stmt", {
  summary: "Tells a debugger of a `use` statement.",
  attributes: {
    module_name: Text,
    only_symbols: optional(arrayOf(AnyAttribute)),
    renames: optional(arrayOf(AnyAttribute)),
  },
  format: "$module_name (`only_symbols` `[` $only_symbols^ `]`)? (`renames` `[` $renames^ `]`)? attr-dict",
});

export const End = defineOp("fir.end", { summary: "Ends a table of a `fir.type_info`.", traits: [Terminator, Pure] });

export const TypeInfo = defineOp("fir.type_info", {
  summary: "The parent, the bindings and the default values of a derived type.",
  attributes: {
    sym_name: SymbolName,
    type: TypeValue,
    parent_type: optional(TypeValue),
    abstract: Flag,
    no_init: Flag,
    no_destroy: Flag,
    no_final: Flag,
  },
  regions: { dispatch_table: "any", component_info: "any" },
  traits: [DefinesSymbol, IsolatedFromAbove],
  implicitTerminator: () => End,
  format: `$sym_name (\`abstract\` $abstract^)? (\`noinit\` $no_init^)? (\`nodestroy\` $no_destroy^)? (\`nofinal\` $no_final^)?
    (\`extends\` $parent_type^)? attr-dict \`:\` $type (\`dispatch_table\` $dispatch_table^)? (\`component_info\` $component_info^)?`,
});

export const DTEntry = defineOp("fir.dt_entry", {
  summary: "Binds a name to a procedure.",
  attributes: { method: Text, proc: FlatSymbolRef, deferred: Flag },
  traits: [hasParent("fir.type_info")],
  format: "$method `,` $proc (`deferred` $deferred^)? attr-dict",
});

export const DTComponent = defineOp("fir.dt_component", {
  summary: "The lower bounds and the default value of a component.",
  attributes: { name: Text, lower_bounds: optional(DenseI64Array), init_val: optional(FlatSymbolRef) },
  traits: [hasParent("fir.type_info")],
  format: "$name (`lbs` $lower_bounds^)? (`init` $init_val^)? attr-dict",
});

export const Yield = defineOp("fir.yield", {
  summary: "Ends a region of a `fir.local` or a `fir.declare_reduction`.",
  operands: { results: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent("fir.local", "fir.declare_reduction")],
  format: "(`(` $results^ `:` type($results) `)`)? attr-dict",
});

export const LocalitySpecifier = defineOp("fir.local", {
  summary: "How each iteration of a `do concurrent` gets a variable of its own.",
  attributes: {
    sym_name: SymbolName,
    type: TypeValue,
    locality_specifier_type: enumeration(["local", "local_init"], i32),
  },
  regions: { init_region: "any", copy_region: "any", dealloc_region: "any" },
  traits: [DefinesSymbol, IsolatedFromAbove],
  format: `\` \` \`{\` \`type\` \`=\` $locality_specifier_type \`}\` $sym_name \`:\` $type
    (\`init\` $init_region^)? (\`copy\` $copy_region^)? (\`dealloc\` $dealloc_region^)? attr-dict`,
});

export const DeclareReduction = defineOp("fir.declare_reduction", {
  summary: "How the iterations of a `do concurrent` combine their values.",
  attributes: { sym_name: SymbolName, type: TypeValue },
  regions: { allocRegion: "any", initializerRegion: "any", reductionRegion: "any", cleanupRegion: "any" },
  traits: [DefinesSymbol, IsolatedFromAbove],
  format: `$sym_name \`:\` $type attr-dict-with-keyword (\`alloc\` $allocRegion^)? \`init\` $initializerRegion
    \`combiner\` $reductionRegion (\`cleanup\` $cleanupRegion^)?`,
});
