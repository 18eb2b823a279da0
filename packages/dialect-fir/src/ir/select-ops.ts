import {
  AnyAttribute,
  AnyType,
  type Attribute,
  arrayOf,
  type Block,
  DenseI32Array,
  defineOp,
  IntegerAttr,
  optional,
  sameItems,
  Terminator,
  typesOf,
  type Value,
  variadic,
} from "@terrace-ir/ir-core";
import { IntervalCase, LowerCase, PointCase, UpperCase } from "./attributes.ts";

/** One way out of a `fir.select` or its kin. The tag of the default is `unit`. */
export interface Case {
  readonly tag: Attribute;
  readonly compared: readonly Value[];
  readonly block: Block;
  readonly operands: readonly Value[];
}

interface Cases {
  readonly case_tags: readonly Attribute[];
  readonly compareArgs: readonly Value[];
  readonly targetArgs: readonly Value[];
  readonly targets: readonly Block[];
  readonly target_operand_offsets: readonly number[];
}

function comparedCount(tag: Attribute): number {
  return IntervalCase.is(tag) ? 2 : Number([PointCase, LowerCase, UpperCase].some((kind) => kind.is(tag)));
}

export function casesOf({ case_tags, compareArgs, targetArgs, targets, target_operand_offsets }: Cases): Case[] {
  const [compared, passed] = [[...compareArgs], [...targetArgs]];
  return case_tags.map((tag, i) => ({
    tag,
    compared: compared.splice(0, comparedCount(tag)),
    block: targets[i],
    operands: passed.splice(0, target_operand_offsets[i]),
  }));
}

function selection(name: string, summary: string) {
  return defineOp(`fir.${name}`, {
    summary,
    operands: { selector: AnyType, compareArgs: variadic(AnyType), targetArgs: variadic(AnyType) },
    attributes: {
      case_tags: arrayOf(AnyAttribute),
      compare_operand_offsets: optional(DenseI32Array),
      target_operand_offsets: DenseI32Array,
    },
    successors: { targets: variadic("block") },
    traits: [Terminator],
    parse(p) {
      const selector = p.resolve(p.operand(), p.colonType());
      const cases = p.list("[", "]", (): Case => {
        const tag = p.attribute();
        p.expect(",");
        const compared = Array.from({ length: comparedCount(tag) }, () => {
          const value = p.resolve(p.operand(), selector.type);
          p.expect(",");
          return value;
        });
        return {
          tag,
          compared,
          block: p.successor(),
          operands: p.at("(") ? p.enclosed("(", ")", () => p.typedOperands()) : [],
        };
      });
      return {
        selector,
        compareArgs: cases.flatMap(({ compared }) => compared),
        targetArgs: cases.flatMap(({ operands }) => operands),
        targets: cases.map(({ block }) => block),
        case_tags: cases.map(({ tag }) => tag),
        compare_operand_offsets: name === "select_case" ? cases.map(({ compared }) => compared.length) : undefined,
        target_operand_offsets: cases.map(({ operands }) => operands.length),
      };
    },
    print(view, p) {
      const cases = casesOf(view).flatMap(({ tag, compared, block, operands }) => [
        tag instanceof IntegerAttr ? String(tag.value) : p.attribute(tag),
        ...compared.map((value) => p.value(value)),
        p.successor(block) + (operands.length > 0 ? `(${p.typedValues(operands)})` : ""),
      ]);
      return ` ${p.typedValues([view.selector])} [${cases.join(", ")}]`;
    },
    verify(view, op) {
      if (view.targets.length === 0 || view.targets.length !== view.case_tags.length)
        throw op.error("expects one or more cases, each with a block");
      for (const { tag, compared, block, operands } of casesOf(view)) {
        if (compared.length !== comparedCount(tag)) throw op.error(`lacks a value for its case ${tag}`);
        if (!sameItems(typesOf(operands), typesOf(block.arguments)))
          throw op.error(`passes other values than the block of its case ${tag} takes`);
      }
    },
  });
}

export const Select = selection("select", "Branches on an integer, as a computed `go to` does.");
export const SelectCase = selection("select_case", "Branches to the first case whose range holds a value.");
export const SelectRank = selection("select_rank", "Branches on a rank.");
export const SelectType = selection("select_type", "Branches on the dynamic type of a box.");

export const Unreachable = defineOp("fir.unreachable", {
  summary: "Ends a block whose end is never reached.",
  traits: [Terminator],
  format: "attr-dict",
});
