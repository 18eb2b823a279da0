import { affine } from "@terrace-ir/dialect-affine";
import { fir } from "@terrace-ir/dialect-fir";
import { gpu } from "@terrace-ir/dialect-gpu";
import { linalg } from "@terrace-ir/dialect-linalg";
import { mif } from "@terrace-ir/dialect-mif";
import { sparse } from "@terrace-ir/dialect-sparse";
import { std } from "@terrace-ir/dialect-std";
import type { Extension } from "@terrace-ir/ir-core";
import { prif } from "@terrace-ir/runtime-prif";

/** Every dialect of Terrace. */
export const dialects: Extension = [std, affine, linalg, sparse, gpu, mif, prif, fir];
