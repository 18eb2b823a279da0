let lastId = 0;

/** A number that no other uniqued object has, for use in the keys of those that contain it. */
export function nextId(): number {
  return ++lastId;
}

/** Keeps one object per key, weakly, so that equal things are `===` and unused ones are collected. */
export class Uniquer<T extends object> {
  private readonly entries = new Map<string | number, WeakRef<T>>();
  /** What has been found in this job. The engine keeps those alive anyway, and a weak reference is slow to read. */
  private readonly recent = new Map<string | number, T>();
  private readonly collected = new FinalizationRegistry<string | number>((key) => {
    if (!this.entries.get(key)?.deref()) this.entries.delete(key);
  });

  find(key: string | number): T | undefined {
    const recent = this.recent.get(key);
    if (recent) return recent;
    const found = this.entries.get(key)?.deref();
    if (found && this.recent.size === 0) queueMicrotask(() => this.recent.clear());
    if (found) this.recent.set(key, found);
    return found;
  }

  add(key: string | number, value: T): T {
    this.entries.set(key, new WeakRef(value));
    this.collected.register(value, key);
    return value;
  }
}

export function idsOf(items: readonly { readonly id: number }[]): string {
  let key = "";
  for (const item of items) key += `${item.id},`;
  return key;
}
