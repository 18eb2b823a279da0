import { onScopeDispose, type ShallowReactive, shallowReactive, watch } from "vue";
import type { Answer, Input, Questions, Reply } from "./compiler/protocol.ts";
import type { Problem } from "./problem.ts";

/** How long typing must pause before the compiler is asked. */
const PAUSE_MILLISECONDS = 250;

/** One kind of question to the compiler, with a worker of its own, so that a question that takes long can be ended. */
export interface Query<Name extends keyof Questions> {
  answer: Answer<Name> | undefined;
  problems: readonly Problem[];
  isBusy: boolean;
  /** Ends the question before. Its answer stays until the first reply to this one. */
  ask(input: Input<Name>): void;
  stop(): void;
}

export function useQuery<Name extends keyof Questions>(name: Name): ShallowReactive<Query<Name>> {
  let worker: Worker | undefined;
  const release = (): void => {
    worker?.terminate();
    worker = undefined;
  };
  const query: ShallowReactive<Query<Name>> = shallowReactive<Query<Name>>({
    answer: undefined,
    problems: [],
    isBusy: false,
    ask(input) {
      query.stop();
      query.isBusy = true;
      let latest: Answer<Name> | undefined;
      let problems: readonly Problem[] = [];
      const receive = ({ answer = latest, problem, isLast }: Reply<Answer<Name>>): void => {
        latest = answer;
        if (problem !== undefined) problems = [...problems, problem];
        Object.assign(query, { answer, problems, isBusy: !isLast });
      };
      worker ??= new Worker(new URL("./compiler/worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = ({ message }) => {
        release();
        receive({ problem: `error: ${message ?? "the compiler could not be loaded"}`, isLast: true });
      };
      worker.postMessage({ name, input });
    },
    stop() {
      if (query.isBusy) release();
      query.isBusy = false;
    },
  });
  onScopeDispose(release);
  return query;
}

/** A query that is asked again whenever its input changes. While there is no input, it has no answer. */
export function useLiveQuery<Name extends keyof Questions>(
  name: Name,
  input: () => Input<Name> | undefined,
): ShallowReactive<Query<Name>> {
  const query = useQuery(name);
  const follow = (now: Input<Name> | undefined, before: unknown, onCleanup: (action: () => void) => void): void => {
    if (now === undefined) {
      query.stop();
      Object.assign(query, { answer: undefined, problems: [] });
      return;
    }
    const timer = setTimeout(() => query.ask(now), before === undefined ? 0 : PAUSE_MILLISECONDS);
    onCleanup(() => clearTimeout(timer));
  };
  watch(input, follow, { immediate: true });
  return query;
}
