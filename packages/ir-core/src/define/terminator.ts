import { Block } from "../ir/block.ts";
import type { Builder } from "../ir/builder.ts";
import type { Region } from "../ir/region.ts";
import type { AnyOpDefinition } from "./op.ts";
import { Terminator } from "./traits.ts";

/** Completes a parsed region of `owner` with the block and the terminator that its syntax may leave out. */
export function ensureTerminator(region: Region, b: Builder, owner: AnyOpDefinition, needsBlock: boolean): Region {
  const terminator = owner.spec.implicitTerminator?.();
  if (region.isEmpty && (needsBlock || terminator)) region.append(new Block());
  const block = region.blocks.at(-1);
  if (terminator && block && !block.last?.hasTrait(Terminator)) b.atEnd(block).create(terminator, {});
  return region;
}
