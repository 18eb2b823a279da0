import {
  type ConversionPattern,
  type Converted,
  conversion,
  type Operation,
  type OpMatcher,
} from "@terrace-ir/ir-core";
import { Code } from "../emit/code.ts";

/** A conversion that writes its code before the op. */
export function lower<View extends { readonly operation: Operation }>(
  kind: OpMatcher<View>,
  rewrite: (view: View, c: Code) => Converted,
): ConversionPattern {
  return conversion(kind, (view) => rewrite(view, Code.before(view.operation)));
}
