import type { AnyOpDefinition, Attachment } from "@terrace-ir/ir-core";
import { Bufferizable, type BufferModel } from "../../ir/bufferization/index.ts";
import { readsInit, Structured, type StructuredOp } from "../../ir/linalg/index.ts";
import { onBuffers } from "./std-models.ts";

function structuredModel(op: StructuredOp): BufferModel {
  const { operation, inputs, indexingMaps, body } = op;
  return {
    access({ index }) {
      const init = index - inputs.length;
      if (init < 0) return { reads: body.arguments[index].isUsed };
      return { reads: readsInit(op, init), writes: true, same: [operation.results[init]] };
    },
    isElementwise: (read, write) =>
      read.index < inputs.length &&
      indexingMaps[read.index] === indexingMaps[write.index] &&
      indexingMaps[write.index].isPermutation,
    bufferize: (b, bufferOf) => onBuffers(b, operation, operation.operands.slice(inputs.length), bufferOf),
  };
}

/** One model for all structured ops among these. */
export function structuredModels(definitions: readonly AnyOpDefinition[]): Attachment[] {
  return definitions.map((definition) =>
    Bufferizable.attach(definition, ({ operation }) => {
      const op = Structured.match(operation);
      return op && structuredModel(op);
    }),
  );
}
