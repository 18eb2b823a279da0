import {
  AffineScope,
  AllocationScope,
  AnyDictionary,
  AnyType,
  arrayOf,
  CallLike,
  ConstantLike,
  DefinesSymbol,
  defineOp,
  Flag,
  FlatSymbolRef,
  FunctionLike,
  FunctionType,
  functionAttributes,
  hasParent,
  IsolatedFromAbove,
  type Operation,
  optional,
  Pure,
  parseFunctionHead,
  printFunctionHead,
  Region,
  ReturnLike,
  SymbolRefAttr,
  type SymbolTables,
  sameItems,
  typeConstraint,
  typesOf,
  type Value,
  variadic,
  verifySignature,
} from "@terrace-ir/ir-core";

const AnyFunction = typeConstraint<FunctionType>("a function", (type) => type instanceof FunctionType);
const callAttributes = { arg_attrs: optional(arrayOf(AnyDictionary)), res_attrs: optional(arrayOf(AnyDictionary)) };

export const Func = defineOp("func.func", {
  summary: "Defines a function or, without a body, declares an external one.",
  attributes: { ...functionAttributes, no_inline: Flag },
  regions: { body: "any" },
  traits: [DefinesSymbol, IsolatedFromAbove, AffineScope, AllocationScope],
  defaultDialect: "func",
  parse(p) {
    const { head, args } = parseFunctionHead(p);
    const attributes = p.keywordAttributes();
    const repeated = attributes.find(({ name }) => ["sym_name", "sym_visibility", "function_type"].includes(name));
    if (repeated) throw p.opError(`spells '${repeated.name}' in its signature, so its attributes cannot hold it`);
    const hasBody = p.at("{");
    const body = hasBody ? p.region(args) : new Region();
    if (hasBody && body.isEmpty) throw p.opError("has an empty body; a declaration has no braces");
    return { ...head, attributes, body };
  },
  print(view, p) {
    const head = printFunctionHead(p, view, view.body);
    const attributes = p.keywordAttributes(view.operation, Object.keys(functionAttributes));
    return `${head}${attributes}${view.body.isEmpty ? "" : ` ${p.region(view.body, { showArguments: false })}`}`;
  },
  verify(view, op) {
    const { body, function_type, sym_visibility = "public" } = view;
    verifySignature(op, view, body);
    if (body.isEmpty && sym_visibility === "public") throw op.error("has no body, so it must be declared 'private'");
    if (!body.isEmpty && body.entry.arguments.length > function_type.inputs.length) {
      throw op.error(`takes (${function_type.inputs.join(", ")}), but its body has more arguments`);
    }
  },
  interfaces: (implement) => [
    implement(FunctionLike, ({ operation, sym_name, function_type, body }) => ({
      operation,
      name: sym_name,
      type: function_type,
      body,
    })),
  ],
});

export const Return = defineOp("func.return", {
  summary: "Ends a function with its results.",
  operands: { operands: variadic(AnyType) },
  traits: [Pure, ReturnLike, hasParent("func.func")],
  format: "attr-dict ($operands^ `:` type($operands))?",
  verify({ operands }, op) {
    const parent = Func.match(op.parentOp);
    if (!parent || sameItems(typesOf(operands), parent.function_type.results)) return;
    const [given, declared] = [typesOf(operands), parent.function_type.results].map((types) => types.join(", "));
    throw op.error(`returns (${given}), but @${parent.sym_name} is declared to return (${declared})`);
  },
});

function typeOfFunction(op: Operation, name: string, symbols: SymbolTables): FunctionType {
  const callee = Func.match(symbols.lookup(op, name));
  if (!callee) throw op.error(`refers to @${name}, which is not a function here`);
  return callee.function_type;
}

function verifyCall(op: Operation, args: readonly Value[], callee: FunctionType): void {
  const called = FunctionType.get(typesOf(args), op.resultTypes);
  if (called !== callee) throw op.error(`calls as ${called} a function of type ${callee}`);
}

export const Call = defineOp("func.call", {
  summary: "Calls a function by its name.",
  operands: { operands: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: { callee: FlatSymbolRef, ...callAttributes, no_inline: Flag },
  format: "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
  verifySymbolUses: ({ callee, operands }, op, symbols) =>
    verifyCall(op, operands, typeOfFunction(op, callee, symbols)),
  interfaces: (implement) => [
    implement(CallLike, ({ callee, operation }) => ({
      callee: SymbolRefAttr.get(callee),
      arguments: operation.operandUses,
    })),
  ],
});

export const CallIndirect = defineOp("func.call_indirect", {
  summary: "Calls a function value.",
  operands: { callee: AnyFunction, callee_operands: variadic(AnyType) },
  results: { results: variadic(AnyType) },
  attributes: callAttributes,
  parse(p) {
    const callee = p.operand();
    const args = p.operands("(", ")");
    const attributes = p.optionalAttributes();
    p.expect(":");
    const type = p.functionType();
    return {
      callee: p.resolve(callee, type),
      callee_operands: p.resolveAll(args, type.inputs),
      results: type.results,
      attributes,
    };
  },
  print: ({ callee, callee_operands, operation }, p) =>
    ` ${p.value(callee)}(${p.values(callee_operands)})${p.attributes(operation)} : ${p.type(callee.type)}`,
  verify: ({ callee, callee_operands }, op) => verifyCall(op, callee_operands, callee.type),
  interfaces: (implement) => [
    implement(CallLike, ({ callee, operation }) => ({ callee, arguments: operation.operandUses.slice(1) })),
  ],
});

export const Constant = defineOp("func.constant", {
  summary: "A function as a value.",
  results: { result: AnyType },
  attributes: { value: FlatSymbolRef },
  traits: [ConstantLike],
  format: "attr-dict $value `:` type($result)",
  resultNames: "f",
  verifySymbolUses({ value, result }, op, symbols) {
    const type = typeOfFunction(op, value, symbols);
    if (type !== result.type) throw op.error(`has the type ${result.type}, but @${value} has ${type}`);
  },
  fold: ({ value }) => SymbolRefAttr.get(value),
});
