<script setup lang="ts">
import type { Problem } from "../problem.ts";

defineProps<{ problems: readonly Problem[] }>();
</script>

<template>
  <pre v-for="(problem, i) in problems" :key="i" class="problem" :class="{ mild: /^(\S+ )?(warning|remark):/.test(problem) }">{{ problem }}</pre>
</template>

<style scoped>
.problem {
  flex: none;
  margin: 12px 16px;
  padding: 10px 12px;
  border-radius: 6px;
  background: var(--vp-c-red-soft);
  color: var(--vp-c-red-1);
  font: 12px / 1.6 var(--vp-font-family-mono);
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}

.mild {
  background: var(--vp-c-yellow-soft);
  color: var(--vp-c-yellow-1);
}
</style>
