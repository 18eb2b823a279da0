<script setup lang="ts">
import { computed } from "vue";
import type { Picture } from "../compiler/protocol.ts";

const { picture } = defineProps<{ picture: Picture }>();

const CELL = 42;
const MARGIN = 62;
/** Arrows stop this far short of the dots. */
const GAP = 7;
const KINDS = { flow: "read after write", anti: "write after read", output: "write after write" };

const across = computed(() => picture.axes[picture.axes.length - 1]);
const down = computed(() => (picture.axes.length > 1 ? picture.axes[0] : undefined));
const extent = (count = 1): number => MARGIN + (Math.max(count, 1) - 0.5) * CELL;

function place(iteration: readonly number[]): [x: number, y: number] {
  const [column, row] = [
    across.value.values.indexOf(iteration[iteration.length - 1]),
    down.value?.values.indexOf(iteration[0]) ?? 0,
  ];
  return [MARGIN + column * CELL, MARGIN + row * CELL];
}

/** An arrow that passes over other iterations bends, so as not to hide them. */
function arrow(from: readonly number[], to: readonly number[]): string {
  const [[x0, y0], [x1, y1]] = [place(from), place(to)];
  const length = Math.hypot(x1 - x0, y1 - y0);
  const [dx, dy] = [(x1 - x0) / length, (y1 - y0) / length];
  const bend = length > 1.5 * CELL ? length / 5 : 0;
  const middle = [(x0 + x1) / 2 + dy * bend, (y0 + y1) / 2 - dx * bend];
  return `M${x0 + dx * GAP},${y0 + dy * GAP} Q${middle} ${x1 - dx * GAP},${y1 - dy * GAP}`;
}

const isUsed = (kind: string): boolean => picture.edges.some((edge) => edge.kind === kind);
</script>

<template>
  <figure class="picture">
    <svg :viewBox="`0 0 ${extent(across.values.length)} ${extent(down?.values.length)}`" :width="extent(across.values.length)" role="img" aria-label="Iterations and dependences">
      <marker v-for="(_, kind) in KINDS" :id="`head-${kind}`" :key="kind" :class="kind" viewBox="0 0 6 6" refX="5" refY="3" markerWidth="4.5" markerHeight="4.5" orient="auto">
        <path d="M0,0 L6,3 L0,6 z" />
      </marker>
      <text class="axis" :x="MARGIN - 8" y="12">{{ across.name }} →</text>
      <text v-for="(value, i) in across.values" :key="value" :x="MARGIN + i * CELL" :y="MARGIN - 24">{{ value }}</text>
      <template v-if="down">
        <text class="axis" x="0" :y="MARGIN - 24">{{ down.name }} ↓</text>
        <text v-for="(value, i) in down.values" :key="value" :x="MARGIN - 26" :y="MARGIN + i * CELL">{{ value }}</text>
      </template>
      <circle v-for="iteration in picture.iterations" :key="String(iteration)" :cx="place(iteration)[0]" :cy="place(iteration)[1]" r="4" />
      <path v-for="({ from, to, kind }, i) in picture.edges" :key="i" class="edge" :class="kind" :d="arrow(from, to)" :marker-end="`url(#head-${kind})`">
        <title>({{ to.join(", ") }}) follows ({{ from.join(", ") }})</title>
      </path>
    </svg>
    <figcaption>
      <p>Each dot is one of the first iterations of {{ picture.axes.map(({ name }) => name).join(" and ") }}.</p>
      <p v-if="picture.edges.length === 0">No dependence through memory was found among them.</p>
      <p v-else>An arrow points to one that must come later:</p>
      <template v-for="(meaning, kind) in KINDS" :key="kind">
        <p v-if="isUsed(kind)" class="key" :class="kind">{{ meaning }}</p>
      </template>
      <p v-if="!picture.isExact">The analysis of this loop is not exact.</p>
    </figcaption>
  </figure>
</template>

<style scoped>
.picture {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 8px 24px;
  align-items: center;
  padding: 12px 16px;
  border-bottom: 1px solid var(--vp-c-divider);
}

svg {
  max-width: 100%;
  overflow: visible;
}

figcaption {
  flex: 1 1 180px;
  color: var(--vp-c-text-2);
}

.flow {
  --series: var(--series-0);
}

.anti {
  --series: var(--series-1);
}

.output {
  --series: var(--series-2);
}

text {
  fill: var(--vp-c-text-2);
  font: 11px var(--vp-font-family-mono);
  text-anchor: middle;
  dominant-baseline: central;
}

.axis {
  fill: var(--vp-c-text-1);
  font-size: 13px;
  text-anchor: start;
}

circle {
  fill: var(--vp-c-text-1);
}

marker {
  fill: var(--series);
}

.edge {
  fill: none;
  stroke: var(--series);
  stroke-width: 1.5;
}
</style>
