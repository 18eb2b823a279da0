import type { Extension } from "@terrace-ir/ir-core";
import * as arith from "./arith.ts";
import * as cf from "./cf.ts";
import * as complex from "./complex.ts";
import * as dlti from "./dlti.ts";
import * as func from "./func.ts";
import * as index from "./index-dialect.ts";
import * as llvm from "./llvm.ts";
import * as math from "./math.ts";
import * as memref from "./memref.ts";
import * as scf from "./scf.ts";
import * as ub from "./ub.ts";
import * as vector from "./vector.ts";

export { opsOf } from "./ir/ops-of.ts";
export * from "./ir/shaping/index.ts";
export { defineBeside, Outlining } from "./transforms/outlining.ts";
export { arith, cf, complex, dlti, func, index, llvm, math, memref, scf, ub, vector };

/** All dialects of this package. */
export const std: Extension = [
  func.dialect,
  arith.dialect,
  math.dialect,
  complex.dialect,
  index.dialect,
  ub.dialect,
  cf.dialect,
  scf.dialect,
  memref.dialect,
  vector.dialect,
  llvm.dialect,
  dlti.dialect,
];
