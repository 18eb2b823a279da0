<script setup lang="ts">
import { ref } from "vue";
import { readExample } from "../example.ts";
import { useSession } from "../session.ts";
import { VIEWS } from "../state.ts";
import LoopsView from "./LoopsView.vue";
import MatrixView from "./MatrixView.vue";
import PassesView from "./PassesView.vue";
import RunView from "./RunView.vue";
import SourceEditor from "./SourceEditor.vue";
import TheToolbar from "./TheToolbar.vue";
import "../editor/editor.css";
import "./playground.css";

const files = import.meta.glob<string>("../../../examples/*.{mlir,mtx}", {
  query: "?raw",
  import: "default",
  eager: true,
});
const examples = Object.entries(files)
  .filter(([path]) => path.endsWith(".mlir"))
  .map(([path, text]) => readExample(text, files[path.replace(/mlir$/, "mtx")]));

const session = useSession(examples[0].state);
const isDragging = ref(false);
const PANELS = { run: RunView, passes: PassesView, loops: LoopsView, matrix: MatrixView };
const LABELS = { run: "Output", passes: "Passes", loops: "Explain", matrix: "Matrix" };

/** Dragged text is left to the editor. */
function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  isDragging.value = event.type === "dragover";
  if (event.type === "drop") for (const file of event.dataTransfer.files) session.open(file);
}
</script>

<template>
  <main class="playground" :class="{ dragging: isDragging }" @dragover.capture="onDrag" @dragleave.capture="onDrag" @drop.capture="onDrag">
    <TheToolbar :session :examples />
    <p v-if="session.notice" class="notice" role="alert">
      {{ session.notice }}
      <button type="button" aria-label="Dismiss" @click="session.notice = ''">×</button>
    </p>
    <div class="panes">
      <SourceEditor :session />
      <section class="results">
        <div class="tabs" role="tablist">
          <button v-for="view in VIEWS" :key="view" type="button" role="tab" :aria-selected="view === session.state.view" @click="session.state.view = view">
            {{ LABELS[view] }}
          </button>
        </div>
        <component :is="PANELS[session.state.view]" :session role="tabpanel" class="panel" />
      </section>
    </div>
  </main>
</template>
