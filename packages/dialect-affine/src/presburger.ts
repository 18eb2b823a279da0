/**
 * Sets of integer points given by linear constraints.
 *
 * @module
 */
export * from "./analysis/presburger/index.ts";
