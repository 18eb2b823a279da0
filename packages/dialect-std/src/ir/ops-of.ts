import { type AnyOpDefinition, OpDefinition } from "@terrace-ir/ir-core";

/** The ops among the exports of a module. */
export function opsOf(exports: object): AnyOpDefinition[] {
  return Object.values(exports).filter((each) => each instanceof OpDefinition);
}
