import {
  defineEnumAttribute,
  type EnumAttribute,
  enumeration,
  FloatType,
  i32,
  isIntegerOrIndex,
  type Operation,
  type Type,
} from "@terrace-ir/ir-core";

const INTEGER_KINDS = ["minui", "minsi", "maxui", "maxsi", "and", "or", "xor"] as const;
const FLOAT_KINDS = ["minnumf", "maxnumf", "minimumf", "maximumf"] as const;

/** How a reduction or a contraction combines two elements. */
export type CombiningKind = "add" | "mul" | (typeof INTEGER_KINDS)[number] | (typeof FLOAT_KINDS)[number];

export const Kind: EnumAttribute<CombiningKind> = defineEnumAttribute("vector.kind", {
  summary: "How a reduction or a contraction combines two elements.",
  values: enumeration(["add", "mul", ...INTEGER_KINDS, ...FLOAT_KINDS], i32),
});

export function verifyKind(op: Operation, kind: CombiningKind, element: Type): void {
  const combinesFloats = element instanceof FloatType && !INTEGER_KINDS.some((each) => each === kind);
  const combinesIntegers = isIntegerOrIndex(element) && !FLOAT_KINDS.some((each) => each === kind);
  if (!combinesFloats && !combinesIntegers) throw op.error(`cannot combine elements of type ${element} by '${kind}'`);
}

export const ITERATOR_TYPES = ["parallel", "reduction"] as const;

export const IteratorType: EnumAttribute<"parallel" | "reduction"> = defineEnumAttribute("vector.iterator_type", {
  summary: "Whether a contraction keeps a dimension or sums over it.",
  values: enumeration(ITERATOR_TYPES, i32),
});

export const Punctuation = defineEnumAttribute("vector.punctuation", {
  summary: "What `vector.print` writes after its operand.",
  values: enumeration(["no_punctuation", "newline", "comma", "open", "close"], i32),
});
