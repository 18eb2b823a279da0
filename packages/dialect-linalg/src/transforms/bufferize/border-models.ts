import { memref } from "@terrace-ir/dialect-std";
import { type Attachment, Builder, ShapedType } from "@terrace-ir/ir-core";
import {
  AllocTensor,
  Bufferizable,
  bufferType,
  DeallocTensor,
  MaterializeInDestination,
  ToBuffer,
  ToTensor,
} from "../../ir/bufferization/index.ts";
import { conform, copyOf, uncast, viewAs, withShapeOf } from "./buffers.ts";

/** The models of the bufferization dialect's own ops. */
export const borderModels: readonly Attachment[] = [
  Bufferizable.attach(AllocTensor, (op) => ({
    results: op.copy ? undefined : "undefined",
    bufferize: (b, bufferOf) => [
      op.copy ? copyOf(b, bufferOf(op.copy)) : memref.alloc(b, bufferType(op.result.type), op.dynamic_sizes),
    ],
  })),

  Bufferizable.attach(DeallocTensor, () => ({ access: () => ({}), bufferize: () => [] })),

  Bufferizable.attach(ToTensor, (op) => ({
    bufferize: (b) => [withShapeOf(b, op.restrict ? op.buffer : copyOf(b, op.buffer), op.result.type)],
  })),

  Bufferizable.attach(ToBuffer, (op) => ({
    access: () => ({ reads: true, writes: !op.read_only }),
    bufferize(b, bufferOf) {
      const buffer = bufferOf(op.tensor);
      const view = viewAs(b, buffer, op.buffer.type);
      if (view) return [view];
      // The plan takes a tensor that is made of this buffer to lie where the first one did.
      for (const user of op.buffer.users) {
        if (!ToTensor.match(user)?.restrict) continue;
        if (!op.read_only) memref.copy(Builder.before(user), op.buffer, buffer);
        ToTensor.update(user, { buffer });
      }
      return [conform(b, buffer, op.buffer.type)];
    },
  })),

  Bufferizable.attach(MaterializeInDestination, (op) => ({
    access: ({ index }) => (index === 0 ? { reads: true } : { writes: true, same: op.operation.results }),
    isElementwise: () => true,
    bufferize(b, bufferOf) {
      const [source, dest] = [bufferOf(op.source), op.result ? bufferOf(op.dest) : op.dest.as(ShapedType)];
      if (uncast(source) !== uncast(dest)) memref.copy(b, source, dest);
      return op.result ? [dest] : [];
    },
  })),
];
