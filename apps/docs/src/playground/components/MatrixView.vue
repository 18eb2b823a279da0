<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from "vue";
import type { Session } from "../session.ts";
import ProblemList from "./ProblemList.vue";

const { session } = defineProps<{ session: Session }>();
const canvas = useTemplateRef("canvas");

/** Teal, which shows on both themes. A cell with more entries is more opaque. */
const INK = [13, 148, 136];

watchPostEffect(() => {
  if (!session.spy.answer) return;
  const { counts, width, height } = session.spy.answer;
  const most = counts.reduce((a, b) => Math.max(a, b));
  const image = new ImageData(width, height);
  counts.forEach((count, i) => {
    if (count > 0) image.data.set([...INK, 110 + (145 * count) / most], 4 * i);
  });
  canvas.value?.getContext("2d")?.putImageData(image, 0, 0);
});

function choose({ target }: Event): void {
  if (!(target instanceof HTMLInputElement)) return;
  for (const file of target.files ?? []) session.open(file);
  target.value = "";
}

const grouped = (figure: number): string => figure.toLocaleString("en");
</script>

<template>
  <div :aria-busy="session.spy.isBusy">
    <div class="open">
      <label class="action">Open a file<input type="file" class="visually-hidden" @change="choose" /></label>
      <p>
        Drop a Matrix Market file anywhere to see where its entries lie. A program finds it with
        <code>getTensorFilename(0)</code>. It stays in your browser.
      </p>
    </div>
    <ProblemList :problems="session.spy.problems" />
    <figure v-if="session.spy.answer && !session.spy.isBusy">
      <figcaption class="strip" role="status">
        <b>{{ session.matrix?.name }}</b> · {{ grouped(session.spy.answer.rows) }} × {{ grouped(session.spy.answer.columns) }} ·
        {{ grouped(session.spy.answer.entries) }} stored
      </figcaption>
      <canvas ref="canvas" :width="session.spy.answer.width" :height="session.spy.answer.height" :style="{ '--aspect': session.spy.answer.width / session.spy.answer.height }" role="img" aria-label="Spy plot" />
    </figure>
  </div>
</template>

<style scoped>
.open {
  display: flex;
  gap: 16px;
  align-items: center;
  padding: 12px 16px;
  color: var(--vp-c-text-2);
}

figcaption {
  overflow-wrap: anywhere;
}

canvas {
  width: min(100% - 32px, var(--aspect) * max(280px, 100dvh - 340px));
  min-width: 6px;
  min-height: 6px;
  max-height: max(280px, 100dvh - 340px);
  margin: 16px auto;
  outline: 1px solid var(--vp-c-border);
  image-rendering: pixelated;
}
</style>
