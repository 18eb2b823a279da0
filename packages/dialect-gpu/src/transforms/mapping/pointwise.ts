import { arith } from "@terrace-ir/dialect-std";
import { Builder, type Value } from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { allOf, bind, delinearize, groupsOf, insideConditions, type Nest, unlessEmpty, when } from "./nest.ts";

const LINE = [256];
const PLANE = [32, 8];

/** Gives each iteration an invocation. The last axis goes to x, the one before it to y, and all others to the grid's z. */
export function launchPointwise(nest: Nest): void {
  const { operation, axes, body } = nest;
  const block = axes.length === 1 ? LINE : PLANE;
  const [outer, inner] = [axes.slice(0, -block.length), axes.slice(-block.length).reverse()];
  unlessEmpty(Builder.before(operation), axes, (host) => {
    const planes =
      outer.length > 0
        ? [
            gpu.product(
              host,
              outer.map(({ count }) => count),
            ),
          ]
        : [];
    const grid = [...inner.map(({ count }, d) => groupsOf(host, count, block[d])), ...planes];
    gpu.launch(host, { grid, block }, (b, { blockIds, threadIds }) => {
      const places = block.map(
        (size, d): Value => arith.addi(b, arith.muli(b, blockIds[d], arith.index(b, size)), threadIds[d]),
      );
      const mapping = bind(b, [...outer, ...inner], [...delinearize(b, outer, blockIds[2]), ...places]);
      const inBox = inner.map(({ count }, d) => arith.cmpi(b, "ult", places[d], count));
      when(b, allOf(b, [...inBox, ...insideConditions(b, nest, mapping)]), (inside) => inside.cloneBody(body, mapping));
    });
  });
}
