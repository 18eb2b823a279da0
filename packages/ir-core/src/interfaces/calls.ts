import type { SymbolRefAttr } from "../builtin/attributes.ts";
import type { FunctionType } from "../builtin/types.ts";
import { defineInterface, type OpInterface } from "../define/interface.ts";
import type { Operation } from "../ir/operation.ts";
import type { Region } from "../ir/region.ts";
import type { Use, Value } from "../ir/value.ts";

export interface Call {
  readonly callee: SymbolRefAttr | Value;
  readonly arguments: readonly Use[];
}

/** An op that calls a function, whose results become the op's. */
export const CallLike: OpInterface<Call> = defineInterface("CallLike");

export interface FunctionModel {
  readonly operation: Operation;
  readonly name: string;
  readonly type: FunctionType;
  /** Empty for a function that is only declared. */
  readonly body: Region;
}

/** A symbol that can be called. Its `ReturnLike` terminators give its results, and `function_type` holds its type. */
export const FunctionLike: OpInterface<FunctionModel> = defineInterface("FunctionLike");
