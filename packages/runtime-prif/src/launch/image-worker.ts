// What runs on each image's thread, under either transport.
import { Exit, fromPortable, instantiate, type Program, Trap } from "@terrace-ir/exec-wasm/runtime";
import { IMAGE_SERVICE, Image } from "../runtime/image.ts";
import { Deadlock } from "../runtime/statements.ts";
import { SharedArea } from "../transport/shared-area.ts";
import { ThreadTransport } from "../transport/threads.ts";
import type { Transport } from "../transport/transport.ts";
import type { Answer, Call, FromImage, Print, Request, Signals, Start } from "./messages.ts";

const { parentPort } = process.getBuiltinModule("node:worker_threads");
const post = (message: FromImage): void => parentPort?.postMessage(message);

/** Passes on only whole lines, and returns when they are out, so that the images' lines neither mix nor overtake. */
class Lines {
  private unfinished = "";

  constructor(
    private readonly stream: Print["stream"],
    private readonly printing: Int32Array,
  ) {}

  readonly write = (text: string): void => {
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) this.print(this.unfinished + text.slice(0, end));
    this.unfinished = end > 0 ? text.slice(end) : this.unfinished + text;
  };

  finish(): void {
    if (this.unfinished) this.write("\n");
  }

  private print(text: string): void {
    Atomics.store(this.printing, 0, 1);
    post({ kind: "print", stream: this.stream, text });
    while (Atomics.load(this.printing, 0) === 1) Atomics.wait(this.printing, 0, 1);
  }
}

interface Running {
  readonly program: Program;
  readonly image: Image;
  readonly streams: readonly Lines[];
}

async function connect({ place, isCrowded }: Start, { progress }: Signals): Promise<Transport> {
  if (place) return new ThreadTransport(new SharedArea(place.area, place.count, isCrowded), place.image);
  const [{ MpiTransport }, { startMpich }] = await Promise.all([
    import("../transport/mpi.ts"),
    import("../transport/mpich.ts"),
  ]);
  return new MpiTransport(await startMpich(), progress, isCrowded);
}

async function start(request: Start, signals: Signals): Promise<Running> {
  const image = new Image(await connect(request, signals));
  const streams = [new Lines("write", signals.printing), new Lines("writeError", signals.printing)];
  const program = await instantiate(fromPortable(request.program), {
    threads: request.threads,
    env: request.env,
    write: streams[0].write,
    writeError: streams[1].write,
    services: { [IMAGE_SERVICE]: image },
  });
  return { program, image, streams };
}

function answerTo(error: unknown): Answer {
  if (error instanceof Exit) return { kind: error.isError ? "aborted" : "ended", status: error.status };
  if (error instanceof Trap)
    return { kind: error.cause instanceof Deadlock ? "deadlocked" : "failed", report: error.message };
  if (error instanceof Error) return { kind: "refused", error };
  throw error;
}

async function call({ name, args }: Call, { program, image, streams }: Running): Promise<Answer> {
  image.restart();
  const run = async (): Promise<Answer> => ({ kind: "ended", result: await program.exports[name](...args), status: 0 });
  const answer = await run().catch(answerTo);
  for (const stream of streams) stream.finish();
  if (answer.kind === "ended") image.transport.stop();
  return answer;
}

let running: Running | undefined;

async function serve(request: Request, signals: Signals): Promise<Answer> {
  if (request.kind === "start") running = await start(request, signals);
  if (!running) throw new TypeError("a request came before the program");
  const { transport } = running.image;
  if (request.kind === "call") return call(request, running);
  if (request.kind === "close") transport.close();
  return { kind: "ready", image: transport.image, count: transport.count };
}

parentPort?.on("message", ({ request, signals }) =>
  serve(request, signals)
    .then(post)
    .catch((error) => post({ kind: "failed", report: error instanceof Error ? error.message : String(error) })),
);
