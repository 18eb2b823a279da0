import type { AccessKind } from "./access-kinds.ts";

interface Access {
  readonly kind: AccessKind;
  readonly invocation: number;
  readonly site: number;
}

const VERBS = { read: "reads", write: "writes", atomic: "atomically updates" };

/** Finds two invocations that touch one byte with no barrier between, unless both read or both are atomic. */
export class RaceDetector {
  /** The accesses since the last barrier. They are of one kind or one invocation, so two of each kind tell all. */
  private readonly history = new Map<number, Access[]>();

  constructor(private readonly describe: (site: number) => string) {}

  access(address: number, bytes: number, access: Access): void {
    const { kind, invocation } = access;
    for (let byte = address; byte < address + bytes; byte++) {
      const earlier = this.history.get(byte) ?? [];
      const rival = earlier.find(
        (other) => other.invocation !== invocation && (other.kind !== kind || kind === "write"),
      );
      if (rival) {
        throw new Error(
          `race on workgroup memory: invocation ${invocation} ${VERBS[kind]} here what invocation ${rival.invocation} ` +
            `${VERBS[rival.kind]} at ${this.describe(rival.site)}, with no barrier between`,
        );
      }
      const alike = earlier.filter((other) => other.kind === kind);
      if (alike.length < 2 && alike[0]?.invocation !== invocation) this.history.set(byte, [...earlier, access]);
    }
  }

  barrier(): void {
    this.history.clear();
  }
}
