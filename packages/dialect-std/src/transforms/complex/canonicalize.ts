import { type Pattern, pattern } from "@terrace-ir/ir-core";
import * as arith from "../../ir/arith/index.ts";
import * as complex from "../../ir/complex/index.ts";

/** Only what is exact: `(z - w) + w` and `log(exp z)` are not `z` in floats. */
export const canonicalizations: readonly Pattern[] = [
  pattern(complex.Re, ({ complex: z }, b) => {
    const [negated, conjugated] = [complex.Neg.producing(z), complex.Conj.producing(z)];
    return negated ? arith.negf(b, complex.re(b, negated.complex)) : conjugated && complex.re(b, conjugated.complex);
  }),
  pattern(complex.Im, ({ complex: z }, b) => {
    const source = complex.Neg.producing(z) ?? complex.Conj.producing(z);
    return source && arith.negf(b, complex.im(b, source.complex));
  }),
];
