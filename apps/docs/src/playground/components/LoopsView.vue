<script setup lang="ts">
import { computed } from "vue";
import { FILE_NAME } from "../problem.ts";
import type { Session } from "../session.ts";
import IterationPicture from "./IterationPicture.vue";
import ProblemList from "./ProblemList.vue";

const { session } = defineProps<{ session: Session }>();
const { state } = session;
const isScheduled = computed(() => state.settings.optimize === 3 && !state.settings.check);
</script>

<template>
  <div :aria-busy="session.loops.isBusy || session.picture.isBusy">
    <ProblemList :problems="[...new Set([...session.loops.problems, ...session.picture.problems])]" />
    <p v-if="session.loops.answer?.length === 0" class="hint">
      {{ isScheduled ? "No loop of this program reaches the scheduler." : "Loops are scheduled only at -O3, and not with checks." }}
    </p>
    <p v-if="state.settings.target !== 'wasm'" class="hint">This is the schedule for wasm. Passes shows the kernels.</p>
    <IterationPicture v-if="session.picture.answer" :picture="session.picture.answer" />
    <ul class="loops">
      <li v-for="(loop, i) in session.loops.answer" :key="i">
        <button type="button" :aria-current="i === state.loop" :style="{ paddingLeft: `${13 + 16 * loop.depth}px` }" @click="state.loop = i">
          <code>{{ loop.name }}</code> <small>{{ loop.file === FILE_NAME ? `line ${loop.line}` : loop.file && `${loop.file}:${loop.line}` }}</small> {{ loop.actions }}
          <span v-if="loop.declined" class="reason">Not scheduled as a whole: {{ loop.declined }}</span>
          <span v-if="loop.obstacle" class="reason">Not parallel: {{ loop.obstacle }}</span>
        </button>
      </li>
    </ul>
  </div>
</template>

<style scoped>
.loops {
  flex: 1 1 auto;
  min-height: 120px;
  overflow: auto;
}

button {
  width: 100%;
  padding: 6px 16px;
  border-bottom: 1px solid var(--vp-c-divider);
  border-left: 3px solid transparent;
  font-size: 13px;
  text-align: left;
}

button:hover,
button[aria-current="true"] {
  background: var(--vp-c-bg-soft);
}

button[aria-current="true"] {
  border-left-color: var(--vp-c-brand-1);
}

code {
  font-weight: 600;
}

small {
  margin: 0 6px;
  color: var(--vp-c-text-2);
}

.reason {
  display: block;
  color: var(--vp-c-yellow-1);
  font-size: 12px;
  line-height: 1.5;
}
</style>
