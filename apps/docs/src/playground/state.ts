import LZString from "lz-string";
import * as v from "valibot";

export const VIEWS = ["run", "passes", "loops", "matrix"] as const;

const Settings = v.object({
  target: v.picklist(["wasm", "webgpu"]),
  optimize: v.picklist([0, 1, 2, 3]),
  fastMath: v.boolean(),
  check: v.boolean(),
});

const ChosenPass = v.object({ name: v.string(), options: v.string() });

const State = v.object({
  source: v.string(),
  view: v.picklist(VIEWS),
  settings: Settings,
  passes: v.array(ChosenPass),
  /** Whether the passes shown are those that Run goes through, instead of the chosen ones. */
  showsPipeline: v.boolean(),
  /** The loop whose picture is shown, by its place among the reports. */
  loop: v.number(),
  matrix: v.optional(v.object({ name: v.string(), text: v.string() })),
});

export type Settings = v.InferOutput<typeof Settings>;
export type ChosenPass = v.InferOutput<typeof ChosenPass>;
/** All that a link restores. */
export type State = v.InferOutput<typeof State>;

/** A larger matrix file stays out of links. */
export const MAX_LINKED_BYTES = 32_000;

export function toFragment(state: State): string {
  return `#${LZString.compressToEncodedURIComponent(JSON.stringify(state))}`;
}

/** The state that a link's fragment holds, unless it is damaged. */
export function fromFragment(fragment: string): State | undefined {
  try {
    return v.parse(
      State,
      JSON.parse(LZString.decompressFromEncodedURIComponent(decodeURIComponent(fragment.slice(1)))),
    );
  } catch {
    return undefined;
  }
}
