<script setup lang="ts">
import { unifiedMergeView } from "@codemirror/merge";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useTemplateRef, watchPostEffect } from "vue";
import { mlirText } from "../editor/mlir.ts";

const { text, original } = defineProps<{ text: string; original?: string }>();
const holder = useTemplateRef("holder");

watchPostEffect((onCleanup) => {
  const changes =
    original &&
    unifiedMergeView({
      original,
      mergeControls: false,
      highlightChanges: false,
      collapseUnchanged: { margin: 3, minSize: 6 },
      diffConfig: { scanLimit: 20_000, timeout: 100 },
    });
  const extensions = [mlirText("IR after the pass"), EditorState.readOnly.of(true), changes || []];
  const view = new EditorView({ doc: text, parent: holder.value ?? undefined, extensions });
  onCleanup(() => view.destroy());
});
</script>

<template>
  <div ref="holder" class="ir" />
</template>

<style scoped>
.ir {
  flex: 1 1 0;
  min-height: 240px;
}
</style>
