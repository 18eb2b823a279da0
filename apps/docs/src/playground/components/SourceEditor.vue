<script setup lang="ts">
import { EditorView } from "@codemirror/view";
import { onMounted, onUnmounted, useTemplateRef, watch, watchEffect } from "vue";
import { editing } from "../editor/editing.ts";
import { loopNotes, markLoops, markProblems, offsetOf } from "../editor/marks.ts";
import { mlirText } from "../editor/mlir.ts";
import { FILE_NAME, type Problem, placesOf } from "../problem.ts";
import type { Session } from "../session.ts";

const { session } = defineProps<{ session: Session }>();
const { state } = session;
const holder = useTemplateRef("holder");

const view = new EditorView({
  doc: state.source,
  extensions: [
    mlirText("MLIR source"),
    editing(() => session.catalog.answer?.ops ?? [], session.start),
    loopNotes,
    EditorView.updateListener.of((update) => {
      if (update.docChanged) state.source = update.state.doc.toString();
    }),
  ],
});
onMounted(() => holder.value?.append(view.dom));
onUnmounted(() => view.destroy());

watch(
  () => state.source,
  (insert) => {
    const { doc } = view.state;
    if (insert !== doc.toString())
      view.dispatch({ changes: { from: 0, to: doc.length, insert }, selection: { anchor: 0 }, scrollIntoView: true });
  },
);
watchEffect(() => markProblems(view, session.problems));
watchEffect(() =>
  markLoops(view, session.loops.answer ?? [], state.loop, (loop) => {
    state.loop = loop;
  }),
);
watch(
  () => state.loop,
  (loop) => {
    const { file, line } = session.loops.answer?.[loop] ?? {};
    if (file === FILE_NAME && line)
      view.dispatch({ effects: EditorView.scrollIntoView(offsetOf(view.state.doc, line)) });
  },
);

function goTo(problem: Problem): void {
  const [place] = placesOf(problem);
  if (place)
    view.dispatch({ selection: { anchor: offsetOf(view.state.doc, place.line, place.column) }, scrollIntoView: true });
  view.focus();
}
</script>

<template>
  <section class="source">
    <div ref="holder" class="holder" />
    <div class="messages" role="log" aria-label="Problems">
      <button v-for="problem in session.check.problems" :key="problem" type="button" @click="goTo(problem)">
        {{ problem.split("\n")[0] }}
      </button>
    </div>
  </section>
</template>

<style scoped>
.holder {
  flex: 1;
  min-height: 0;
}

.messages {
  max-height: 30%;
  overflow: auto;
  background: var(--vp-c-red-soft);
}

.messages button {
  width: 100%;
  padding: 8px 16px;
  color: var(--vp-c-red-1);
  font: 12px / 1.5 var(--vp-font-family-mono);
  text-align: left;
  overflow-wrap: anywhere;
}
</style>
