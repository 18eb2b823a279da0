<script setup lang="ts">
import { computed } from "vue";
import type { Session } from "../session.ts";
import ProblemList from "./ProblemList.vue";

const { session } = defineProps<{ session: Session }>();

function time(milliseconds: number): string {
  return milliseconds < 1000
    ? `${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`
    : `${(milliseconds / 1000).toFixed(2)} s`;
}

const counted = (count: number | undefined, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

const status = computed(() => {
  const { answer = {}, isBusy, problems } = session.run;
  const { compileMilliseconds: compiled, runMilliseconds: ran, threads, dispatches, exitStatus } = answer;
  const parts = [
    compiled !== undefined && `Compiled in ${time(compiled)}`,
    ran !== undefined && `Ran in ${time(ran)} on ${counted(threads, "thread")}`,
    dispatches !== undefined && `${counted(dispatches, "kernel")} on WebGPU`,
    exitStatus && `Exit status ${exitStatus}`,
    isBusy && (compiled === undefined ? "Compiling…" : "Running…"),
    session.wasStopped && "Stopped",
    !isBusy && compiled === undefined && problems.length > 0 && "Not compiled",
  ];
  return parts.filter(Boolean).join(" · ");
});
const isIsolated = crossOriginIsolated;
</script>

<template>
  <div>
    <p v-if="status" class="strip" role="status">{{ status }}</p>
    <p v-else class="hint">
      Run compiles the program and calls its <code>@main</code>, here in your browser. What it prints appears here.
    </p>
    <p v-if="!isIsolated" class="hint">This site is served without cross-origin isolation, so programs get one thread.</p>
    <pre v-if="session.run.answer?.output" class="output">{{ session.run.answer.output }}</pre>
    <ProblemList :problems="session.run.problems" />
  </div>
</template>

<style scoped>
.output {
  margin: 0;
  padding: 12px 16px;
  overflow: auto;
  font: 13px / 1.5 var(--vp-font-family-mono);
}
</style>
