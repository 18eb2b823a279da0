import { affine } from "@terrace-ir/dialect-affine";
import type { Extension } from "@terrace-ir/ir-core";

/** The tensor, linalg and bufferization dialects. */
export const linalg: Extension = [affine];
