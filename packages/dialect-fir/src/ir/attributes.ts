import {
  defineAttribute,
  defineEnumAttribute,
  enumeration,
  FlatSymbolRef,
  flagSet,
  i32,
  Text,
  type Type,
} from "@terrace-ir/ir-core";

export const VariableFlags = defineEnumAttribute("fir.var_attrs", {
  summary: "The attributes that a variable was declared with.",
  values: flagSet(
    [
      "allocatable",
      "asynchronous",
      "bind_c",
      "contiguous",
      "intent_in",
      "intent_inout",
      "intent_out",
      "optional",
      "parameter",
      "pointer",
      "target",
      "value",
      "volatile",
      "host_assoc",
      "internal_assoc",
      "cray_pointer",
      "cray_pointee",
    ],
    { none: "None", storage: i32 },
  ),
});

export const ProcedureFlags = defineEnumAttribute("fir.proc_attrs", {
  summary: "The attributes that a procedure was declared with.",
  values: flagSet(["elemental", "pure", "non_recursive", "simple", "bind_c"], { storage: i32 }),
});

export const InlineFlags = defineEnumAttribute("fir.inline_attrs", {
  summary: "What a directive asks of inlining.",
  values: flagSet(["no_inline", "always_inline", "inline_hint"], { storage: i32 }),
});

export const ReduceOperation = defineEnumAttribute("fir.reduce_attr", {
  summary: "The operation of a reduction in `do concurrent`.",
  values: enumeration(["add", "multiply", "and", "or", "eqv", "neqv", "max", "min", "iand", "ior", "ieor"], i32),
});

export const PointCase = defineAttribute("fir.point", { summary: "A case of one value." });
export const IntervalCase = defineAttribute("fir.interval", { summary: "A case of the values between two bounds." });
export const LowerCase = defineAttribute("fir.lower", { summary: "A case of the values from a bound up." });
export const UpperCase = defineAttribute("fir.upper", { summary: "A case of the values up to a bound." });

function typeCase(name: string, summary: string) {
  return defineAttribute<{ readonly type: Type }>(`fir.${name}`, {
    summary,
    parse: (p) => ({ type: p.enclosed("<", ">", () => p.type()) }),
    print: ({ type }, p) => `<${p.type(type)}>`,
  });
}

export const ExactTypeCase = typeCase("type_is", "A case of one dynamic type.");
export const SubclassCase = typeCase("class_is", "A case of a type and its extensions.");

export const UseRename = defineAttribute("fir.use_rename", {
  summary: "The local name of a module's variable.",
  parameters: { local_name: Text, symbol: FlatSymbolRef },
  format: "`<` $local_name `,` $symbol `>`",
});
