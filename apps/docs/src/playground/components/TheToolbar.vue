<script setup lang="ts">
import { computed } from "vue";
import type { Example } from "../example.ts";
import type { Session } from "../session.ts";

const { session, examples } = defineProps<{ session: Session; examples: readonly Example[] }>();

const example = computed({
  get: () => examples.findIndex(({ state }) => state.source === session.state.source),
  set: (index) => session.load(examples[index].state),
});
</script>

<template>
  <div class="toolbar">
    <select v-model="example" class="examples" aria-label="Example">
      <option :value="-1" disabled>Your program</option>
      <option v-for="({ title }, i) in examples" :key="title" :value="i">{{ title }}</option>
    </select>
    <button v-if="session.run.isBusy" type="button" class="action stop" @click="session.stop">Stop</button>
    <button v-else type="button" class="action primary" title="Ctrl+Enter" @click="session.start">Run</button>
    <div class="settings">
      <select v-model="session.state.settings.target" aria-label="Target">
        <option value="wasm">wasm</option>
        <option value="webgpu">WebGPU</option>
      </select>
      <select v-model="session.state.settings.optimize" aria-label="Optimization level">
        <option v-for="level in [0, 1, 2, 3]" :key="level" :value="level">-O{{ level }}</option>
      </select>
      <label title="Allow reordered float reductions and fused multiply-adds">
        <input v-model="session.state.settings.fastMath" type="checkbox" /> Fast math
      </label>
      <label title="Check bounds, and races on workgroup memory">
        <input v-model="session.state.settings.check" type="checkbox" /> Checks
      </label>
    </div>
    <button type="button" class="action share" title="Copy a link that restores all this" @click="session.share">Share</button>
  </div>
</template>

<style scoped>
.toolbar,
.settings {
  display: flex;
  flex-wrap: wrap;
  gap: 8px 12px;
  align-items: center;
}

.toolbar {
  padding: 10px 16px;
  border-bottom: 1px solid var(--vp-c-divider);
}

.examples {
  flex: 1 1 0;
  min-width: 0;
  max-width: 380px;
}

.share {
  margin-left: auto;
}

@media (max-width: 859px) {
  .toolbar {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--vp-c-bg);
  }

  .settings {
    order: 1;
    width: 100%;
  }
}
</style>
