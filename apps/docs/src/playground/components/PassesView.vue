<script setup lang="ts">
import { computed, ref, watch } from "vue";
import type { Session } from "../session.ts";
import IrText from "./IrText.vue";
import PassPicker from "./PassPicker.vue";
import ProblemList from "./ProblemList.vue";

const { session } = defineProps<{ session: Session }>();
const { state } = session;

const snapshots = computed(() => session.passes.answer ?? []);
const picked = ref(1);
const shown = computed(() => Math.min(picked.value, snapshots.value.length - 1));
const snapshot = computed(() => snapshots.value.at(shown.value));
const showsChanges = ref(true);
const followsPass = computed(() => shown.value > 0 && !snapshot.value?.isShader);
const original = computed(() =>
  showsChanges.value && followsPass.value && snapshot.value?.isChanged
    ? snapshots.value[shown.value - 1].text
    : undefined,
);

watch(
  () => state.passes.length,
  (count, before) => {
    if (count > before) picked.value = count;
  },
);
</script>

<template>
  <div :aria-busy="session.passes.isBusy">
    <div class="modes">
      <label><input v-model="state.showsPipeline" type="radio" :value="false" /> Passes that you pick</label>
      <label><input v-model="state.showsPipeline" type="radio" :value="true" /> The whole pipeline</label>
    </div>
    <PassPicker v-if="!state.showsPipeline" v-model="state.passes" :installed="session.catalog.answer?.passes ?? []" />
    <ProblemList :problems="session.passes.problems" />
    <template v-if="snapshot">
      <nav class="steps strip" aria-label="The IR after">
        <button v-for="({ name, isChanged }, i) in snapshots" :key="i" type="button" :class="{ idle: !isChanged }" :aria-current="i === shown" @click="picked = i">
          {{ name }}
        </button>
      </nav>
      <div v-if="followsPass" class="changes">
        <p role="status">
          <template v-if="!snapshot.isChanged">This pass changed nothing.</template>
          <template v-else-if="snapshot.opChanges.length === 0">The same ops, changed or moved.</template>
          <code v-for="[name, change] in snapshot.opChanges" :key="name" :class="change < 0 ? 'fewer' : 'more'">
            {{ change < 0 ? "−" : "+" }}{{ Math.abs(change) }} {{ name }}
          </code>
        </p>
        <label><input v-model="showsChanges" type="checkbox" /> Diff</label>
      </div>
      <IrText :text="snapshot.text" :original />
    </template>
  </div>
</template>

<style scoped>
.modes {
  display: flex;
  flex-wrap: wrap;
  gap: 0 20px;
  padding: 10px 16px;
}

.steps {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  max-height: 120px;
  overflow: auto;
}

.steps button {
  padding: 1px 10px;
  border: 1px solid var(--vp-c-divider);
  border-radius: 14px;
  background: var(--vp-c-bg);
  color: var(--vp-c-text-1);
  font-size: 12px;
}

.steps .idle {
  border-style: dashed;
  color: var(--vp-c-text-2);
}

.steps [aria-current="true"] {
  border-color: var(--vp-c-brand-1);
  background: var(--vp-c-brand-soft);
  color: var(--vp-c-brand-1);
}

.changes {
  display: flex;
  gap: 12px;
  align-items: start;
  padding: 6px 16px;
  border-bottom: 1px solid var(--vp-c-divider);
}

.changes p {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 0 12px;
  max-height: 72px;
  overflow: auto;
  color: var(--vp-c-text-2);
}

.fewer {
  color: var(--vp-c-red-1);
}

.more {
  color: var(--vp-c-green-1);
}
</style>
