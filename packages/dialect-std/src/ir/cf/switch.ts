import {
  AnyInteger,
  AnyType,
  attributeKind,
  type Block,
  BranchLike,
  count,
  DenseElementsAttr,
  DenseI32Array,
  defineOp,
  IntegerAttr,
  IntegerType,
  i64,
  isIntegerOrIndex,
  type Operation,
  type OpParser,
  type OpPrinter,
  optional,
  Pure,
  Terminator,
  type Use,
  type Value,
  VectorType,
  variadic,
} from "@terrace-ir/ir-core";

/** A block, and the values that become its arguments. */
export interface Destination {
  readonly block: Block;
  readonly operands?: readonly Value[];
}

export interface SwitchCase extends Destination {
  readonly value: bigint;
}

const IntegerElements = attributeKind<DenseElementsAttr>(
  "a constant vector of integers",
  (attribute) => attribute instanceof DenseElementsAttr && isIntegerOrIndex(attribute.type.elementType),
);

export const Switch = defineOp("cf.switch", {
  summary: "Goes to the block whose case equals an integer, or to a default block.",
  operands: { flag: AnyInteger, defaultOperands: variadic(AnyType), caseOperands: variadic(AnyType) },
  attributes: { case_values: optional(IntegerElements), case_operand_segments: DenseI32Array },
  successors: { defaultDestination: "block", caseDestinations: variadic("block") },
  traits: [Pure, Terminator],
  parse(p) {
    const name = p.operand();
    p.expect(":");
    const flag = p.resolve(name, p.typeOf(AnyInteger));
    for (const token of [",", "[", "default", ":"]) p.expect(token);
    const fallback = parseDestination(p);
    const cases: SwitchCase[] = [];
    while (p.eat(",")) {
      const value = p.bigint(i64);
      p.expect(":");
      cases.push({ value, ...parseDestination(p) });
    }
    p.expect("]");
    return { ...switchFields(flag, fallback, cases), attributes: p.optionalAttributes() };
  },
  print({ operation, flag, defaultDestination, defaultOperands }, p): string {
    const head = ` ${p.typedValues([flag])}, [${p.newline()}  default: `;
    const fallback = printDestination(p, { block: defaultDestination, operands: defaultOperands });
    const cases = switchCases(operation).map(
      (each) => `,${p.newline()}  ${BigInt.asUintN(flag.type.width, each.value)}: ${printDestination(p, each)}`,
    );
    const attributes = p.attributes(operation, ["case_values", "case_operand_segments"]);
    return `${head}${fallback}${cases.join("")}${cases.length > 0 ? p.newline() : ""}]${attributes}`;
  },
  verify({ flag, case_values: values, case_operand_segments: segments, caseOperands, caseDestinations }, op) {
    const cases = caseDestinations.length;
    if ((values?.type.elementCount ?? 0) !== cases) throw op.error(`expects ${count(cases, "case value")}`);
    if (values && values.type.elementType !== flag.type) {
      throw op.error(`expects case values of the flag's type ${flag.type}, got ${values.type.elementType}`);
    }
    const total = segments.reduce((sum, size) => sum + size, 0);
    if (segments.length !== cases || total !== caseOperands.length || segments.some((size) => size < 0)) {
      throw op.error(`expects 'case_operand_segments' to divide its case operands among ${count(cases, "case")}`);
    }
  },
  interfaces: (implement) => [
    implement(BranchLike, ({ operation, flag }) => {
      let groups: Use[][] | undefined;
      return {
        successorOperands(index) {
          groups ??= operandGroups(operation);
          return groups[index];
        },
        setSuccessorOperands(index, values) {
          groups = undefined;
          setOperandGroup(operation, index, values);
        },
        takenSuccessor(constant) {
          const known = constant(flag);
          if (!(known instanceof IntegerAttr)) return undefined;
          return switchCases(operation).findIndex(({ value }) => value === known.value) + 1;
        },
      };
    }),
  ],
});

/** The operands for each successor, the default first. */
function operandGroups(op: Operation): Use[][] {
  const uses = Switch.uses(op, "caseOperands");
  let end = 0;
  const cases = Switch.view(op).case_operand_segments.map((size) => {
    end += size;
    return uses.slice(end - size, end);
  });
  return [Switch.uses(op, "defaultOperands"), ...cases];
}

function setOperandGroup(op: Operation, index: number, values: readonly Value[]): void {
  const [defaultOperands, ...cases] = operandGroups(op).map((uses, i) =>
    i === index ? values : uses.map((use) => use.value),
  );
  const case_operand_segments = cases.map((operands) => operands.length);
  Switch.update(op, { defaultOperands, caseOperands: cases.flat(), case_operand_segments });
}

/** The cases of a `cf.switch`, without the default. */
export function switchCases(op: Operation): SwitchCase[] {
  const { case_values: values, caseDestinations } = Switch.view(op);
  const groups = operandGroups(op);
  if (!values) return [];
  return caseDestinations.map((block, i) => ({
    value: values.data.integer(i % values.data.length),
    block,
    operands: groups[i + 1].map((use) => use.value),
  }));
}

export function switchFields(flag: Value, fallback: Destination, cases: readonly SwitchCase[]) {
  const { type } = flag.as(IntegerType);
  const values = cases.map(({ value }) => IntegerAttr.get(type, value));
  return {
    flag,
    defaultDestination: fallback.block,
    defaultOperands: fallback.operands,
    case_values: cases.length > 0 ? DenseElementsAttr.get(VectorType.get([cases.length], type), values) : undefined,
    caseDestinations: cases.map(({ block }) => block),
    caseOperands: cases.flatMap(({ operands = [] }) => operands),
    case_operand_segments: cases.map(({ operands = [] }) => operands.length),
  };
}

function parseDestination(p: OpParser): Destination {
  return { block: p.successor(), operands: p.at("(") ? p.enclosed("(", ")", () => p.typedOperands()) : [] };
}

function printDestination(p: OpPrinter, { block, operands = [] }: Destination): string {
  return p.successor(block) + (operands.length > 0 ? `(${p.typedValues(operands)})` : "");
}
