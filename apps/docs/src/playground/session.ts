import { computed, onScopeDispose, reactive, ref, shallowRef, watch } from "vue";
import type { Program } from "./compiler/protocol.ts";
import { useLiveQuery, useQuery } from "./query.ts";
import { fromFragment, MAX_LINKED_BYTES, type State, toFragment } from "./state.ts";

const MAX_SOURCE_BYTES = 2_000_000;
const SAVE_MILLISECONDS = 400;

/** What the playground holds and what can be done to it. The address always restores it. */
export function useSession(initial: State) {
  const state = reactive(structuredClone(initial));
  const matrix = shallowRef<File>();
  const notice = ref("");
  const wasStopped = ref(false);

  // Messages to workers are copies, which Vue's proxies do not allow.
  const program = (): Program => ({ source: state.source, settings: { ...state.settings } });
  const catalog = useLiveQuery("catalog", () => null);
  const check = useLiveQuery("check", () => state.source);
  const passes = useLiveQuery("passes", () => {
    if (state.view !== "passes") return undefined;
    return { ...program(), chosen: state.showsPipeline ? undefined : state.passes.map((pass) => ({ ...pass })) };
  });
  const loops = useLiveQuery("explain", () => (state.view === "loops" ? program() : undefined));
  const picture = useLiveQuery("picture", () => {
    const loop = loops.answer?.[state.loop];
    return loop && { ...program(), loop };
  });
  const spy = useLiveQuery("spy", () => matrix.value);
  const run = useQuery("run");

  /** The source that the last run had. Its errors have no place in any other. */
  const ranSource = ref<string>();
  const problems = computed(() => {
    const ofRun = ranSource.value === state.source ? run.problems : [];
    return [...new Set([...check.problems, ...passes.problems, ...loops.problems, ...ofRun])];
  });

  function clearRun(): void {
    run.stop();
    Object.assign(run, { answer: undefined, problems: [] });
    wasStopped.value = false;
  }

  function start(): void {
    clearRun();
    [state.view, ranSource.value] = ["run", state.source];
    run.ask({ ...program(), matrix: matrix.value });
  }

  function stop(): void {
    run.stop();
    wasStopped.value = true;
  }

  /** A state with no matrix leaves the one that is open. */
  function load(next: State): void {
    clearRun();
    notice.value = "";
    Object.assign(state, structuredClone(next));
    if (next.matrix) matrix.value = new File([next.matrix.text], next.matrix.name);
  }

  /** Opens a file as the program if its name says that it is one, and otherwise as the matrix. */
  async function open(file: File): Promise<void> {
    const isSource = /\.(mlir|fir)$/i.test(file.name);
    notice.value =
      isSource && file.size > MAX_SOURCE_BYTES ? `${file.name} is over the 2 MB that the editor takes.` : "";
    if (notice.value) return;
    try {
      if (isSource) state.source = (await file.text()).replaceAll("\r\n", "\n");
      else {
        state.matrix = file.size > MAX_LINKED_BYTES ? undefined : { name: file.name, text: await file.text() };
        [state.view, matrix.value] = ["matrix", file];
      }
    } catch {
      notice.value = `${file.name} cannot be read.`;
    }
  }

  function save(): void {
    history.replaceState(history.state, "", toFragment(state));
  }

  async function share(): Promise<void> {
    save();
    const without = matrix.value && !state.matrix ? ` It does not hold ${matrix.value.name}, which is too large.` : "";
    try {
      await navigator.clipboard.writeText(location.href);
      notice.value = `The link is copied.${without}`;
    } catch {
      notice.value = `The link is in the address bar.${without}`;
    }
  }

  function restore(): void {
    if (location.hash.length <= 1) return;
    const linked = fromFragment(location.hash);
    if (linked) load(linked);
    else notice.value = "This link is damaged, perhaps cut short, so it could not be opened.";
  }

  restore();
  addEventListener("hashchange", restore);
  onScopeDispose(() => removeEventListener("hashchange", restore));
  watch(state, (_now, _before, onCleanup) => {
    const timer = setTimeout(save, SAVE_MILLISECONDS);
    onCleanup(() => clearTimeout(timer));
  });

  const queries = { catalog, check, passes, loops, picture, spy, run };
  return reactive({ state, matrix, notice, wasStopped, problems, ...queries, start, stop, load, open, share });
}

export type Session = ReturnType<typeof useSession>;
