<script setup lang="ts">
import type { PassEntry } from "../compiler/protocol.ts";
import type { ChosenPass } from "../state.ts";

const { installed } = defineProps<{ installed: readonly PassEntry[] }>();
const chosen = defineModel<ChosenPass[]>({ required: true });

const entryOf = (name: string): PassEntry | undefined => installed.find((pass) => pass.name === name);
const optionsOf = (name: string): PassEntry["options"] => entryOf(name)?.options ?? [];

function add({ target }: Event): void {
  if (!(target instanceof HTMLSelectElement)) return;
  chosen.value = [...chosen.value, { name: target.value, options: "" }];
  target.value = "";
}

function moveUp(i: number): void {
  chosen.value = chosen.value.toSpliced(i - 1, 2, chosen.value[i], chosen.value[i - 1]);
}
</script>

<template>
  <ol class="picker">
    <li v-for="(pass, i) in chosen" :key="i">
      <code :title="entryOf(pass.name)?.summary">{{ pass.name }}</code>
      <input
        v-if="pass.options || optionsOf(pass.name).length > 0"
        v-model="pass.options"
        type="text"
        spellcheck="false"
        autocapitalize="off"
        :aria-label="`Options of ${pass.name}`"
        :placeholder="optionsOf(pass.name).map(({ name }) => `${name}=`).join(' ')"
        :title="optionsOf(pass.name).map(({ name, summary }) => `${name}: ${summary}`).join('\n')"
      />
      <button type="button" :disabled="i === 0" :aria-label="`Move ${pass.name} up`" @click="moveUp(i)">↑</button>
      <button type="button" :aria-label="`Remove ${pass.name}`" @click="chosen = chosen.toSpliced(i, 1)">×</button>
    </li>
    <li>
      <select aria-label="Add a pass" @change="add">
        <option value="">Add a pass…</option>
        <option v-for="{ name, summary } in installed" :key="name" :value="name" :title="summary">{{ name }}</option>
      </select>
    </li>
  </ol>
</template>

<style scoped>
.picker {
  display: grid;
  flex: none;
  grid-template-columns: minmax(0, 1fr);
  gap: 4px;
  max-height: 220px;
  padding: 0 16px 10px;
  overflow: auto;
}

li {
  display: flex;
  gap: 6px;
  align-items: center;
}

code {
  margin-right: auto;
  overflow-wrap: anywhere;
}

input {
  flex: 0 1 45%;
  min-width: 90px;
  font: 12px var(--vp-font-family-mono);
  text-overflow: ellipsis;
}

button {
  flex: none;
  width: 28px;
  height: 28px;
  border-radius: 6px;
  color: var(--vp-c-text-2);
  font-size: 16px;
}

button:hover {
  background: var(--vp-c-default-soft);
}

button:disabled {
  visibility: hidden;
}
</style>
