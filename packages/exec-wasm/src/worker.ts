// What runs in each worker. It is a module of its own, so that bundlers can follow it.
import type { HostRuntime } from "@terrace-ir/dialect-std/abi";
import { defaultFiles } from "./runtime/files.ts";
import { asImport, bindHostFunction, createHost, type RawFunction } from "./runtime/host.ts";
import { Instance } from "./runtime/instance.ts";
import { Mailbox, WRITE } from "./runtime/mailbox.ts";
import { SUPPORT } from "./runtime/memory-map.ts";
import { nodeThreads } from "./runtime/platform.ts";
import type { Fault } from "./runtime/traps.ts";
import { rawList } from "./runtime/values.ts";
import type { FromWorker, Linkage, ToWorker } from "./runtime/worker-messages.ts";

interface Linked {
  readonly instance: Instance;
  readonly mailbox: Mailbox;
}

const nodePort = nodeThreads()?.parentPort;
const post = (message: FromWorker): void => (nodePort ?? globalThis).postMessage(message);
const modules = new Map<number, Linked>();

async function link({ module, memory, imports, env, postsRequests }: Linkage): Promise<Linked> {
  const alert = (): void => {
    if (postsRequests) post({ kind: "request" });
  };
  const own = new Map<string, RawFunction>();
  const stubs = imports.map(({ name, index }) => [
    name,
    asImport((args) => own.get(name)?.(args) ?? mailbox.request(index, args, alert)),
  ]);
  const instance = Instance.link(module, {
    ...Object.fromEntries(stubs),
    [SUPPORT.memory]: memory,
    [SUPPORT.serve]() {},
  });
  instance.allowWaiting();
  const heap = instance.createHeap();
  const mailbox = new Mailbox(heap);

  const writer = (stream: number) => (text: string) => void mailbox.request(stream, [heap.allocString(text)], alert);
  const [write, writeError] = [writer(WRITE.output), writer(WRITE.error)];
  const host = createHost(heap, {
    write,
    writeError,
    env,
    files: defaultFiles,
    services: {},
    flush() {},
    onDispose() {},
  });
  for (const url of new Set(imports.flatMap((each) => each.url || []))) {
    // A bundled application has no such URL. Its calls then go through the mailbox.
    const loaded: { default: HostRuntime } | undefined = await import(
      /* @vite-ignore */ /* webpackIgnore: true */ url
    ).catch(() => undefined);
    const functions = loaded?.default(host);
    for (const each of imports)
      if (functions && each.url === url) own.set(each.name, bindHostFunction(each, functions, heap));
  }
  return { instance, mailbox };
}

function faultIn(instance: Instance, error: unknown): Fault {
  return instance.fault(error instanceof Error ? error : new Error(String(error)));
}

async function work({ linkage, thread }: ToWorker & { kind: "work" }): Promise<void> {
  const { instance, mailbox } = await link(linkage);
  post({ kind: "done", results: [] });
  for (;;) {
    try {
      instance.function(SUPPORT.work)(thread);
      return;
    } catch (error) {
      mailbox.reportFault(faultIn(instance, error));
      instance.function(SUPPORT.recover)();
    }
  }
}

async function call({ module, linkage, name, args }: ToWorker & { kind: "call" }): Promise<void> {
  if (linkage) modules.set(module, await link(linkage));
  const instance = modules.get(module)?.instance;
  if (!instance) throw new TypeError("a call came before its module");
  try {
    post({ kind: "done", results: rawList(instance.function(name)(...args)) });
  } catch (error) {
    const fault = faultIn(instance, error);
    instance.function(SUPPORT.recover)();
    post({ kind: "done", results: [], fault });
  }
}

function receive(message: ToWorker): void {
  const handled = message.kind === "work" ? work(message) : call(message);
  handled.catch((error) => post({ kind: "broken", message: error instanceof Error ? error.message : String(error) }));
}

if (nodePort) nodePort.on("message", receive);
else globalThis.addEventListener("message", ({ data }) => receive(data));
