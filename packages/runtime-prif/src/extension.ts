import { std } from "@terrace-ir/dialect-std";
import { hostFunctions } from "@terrace-ir/dialect-std/abi";
import { defineExtension, type Extension } from "@terrace-ir/ir-core";
import { prifFunctions } from "./functions.ts";

/** PRIF's procedures as host functions. On any target but `images`, the program is its only image. */
export const prif: Extension = defineExtension({ requires: std, provides: [hostFunctions.of(...prifFunctions)] });
