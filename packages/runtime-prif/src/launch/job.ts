import { Exit, type ProgramImage, relocate, Trap } from "@terrace-ir/exec-wasm/runtime";
import type { Answer, Crew, FromImage, Print, Request } from "./messages.ts";
import { Watchdog } from "./watchdog.ts";

/** A compiled program on several images. Each has its own memory, which lasts from call to call. */
export interface ImagesProgram {
  /**
   * The public functions. A call runs on every image, each with its own copy of the arguments, and gives their results in
   * order. In a job that `mpiexec` started, it gives only that of this process.
   *
   * It rejects with a `Trap` for a trap, a deadlock or a dead process, and with an `Exit` for `error stop`. Those end
   * all images, and the program cannot be called again. A stop code other than zero is an `Exit` too.
   */
  // biome-ignore lint/suspicious/noExplicitAny: only the MLIR source knows the result's type
  readonly exports: Readonly<Record<string, (...args: unknown[]) => Promise<any[]>>>;
  /** How many images there are. */
  readonly images: number;
  /** As a call of an export, but with other arguments for each image, by its number from 1 up. */
  // biome-ignore lint/suspicious/noExplicitAny: as above
  call(name: string, argumentsOf: (image: number) => readonly unknown[]): Promise<any[]>;
  /** Ends the images, and resolves when their processes are gone. */
  dispose(): Promise<void>;
}

export interface JobOptions extends Readonly<Record<Print["stream"], (text: string) => void>> {
  /** Whether the images are processes that have to be asked if they are stuck. */
  readonly isWatched: boolean;
}

const PROBE_MILLISECONDS = 250;

/** Sends requests to images, and turns their answers into results or one error. */
export class Job {
  /** For each link, the position of its image in the initial team, once that is known. */
  readonly positions: number[] = [];
  isOver = false;
  private receive: (link: number, message: FromImage) => void;
  private interrupt: ((error: unknown) => void) | undefined;
  private failure: unknown;
  private dismissal: Promise<void> | undefined;

  constructor(
    private readonly crew: Crew,
    private readonly program: ProgramImage,
    private readonly options: JobOptions,
  ) {
    this.receive = this.whileIdle;
    for (const [k, link] of crew.links.entries()) link.onMessage = (message) => this.receive(k, message);
  }

  /** Resolves with every link's answer, unless one of them ends the job. */
  async ask(requestFor: (link: number) => Request): Promise<Answer[]> {
    if (this.isOver) throw new TypeError("the program has been disposed of, or its images have ended on an error");
    const { links } = this.crew;
    const requests = links.map((_, k) => requestFor(k));
    const probe = (): void => {
      for (const link of links) link.send({ kind: "probe" });
    };
    const timer = this.options.isWatched ? setInterval(probe, PROBE_MILLISECONDS) : undefined;
    try {
      if (this.failure) throw this.failure;
      for (const link of links) link.keepAlive(true);
      return await new Promise((resolve, reject) => {
        this.interrupt = reject;
        this.receive = this.collector(resolve, reject);
        for (const [k, link] of links.entries()) link.send(requests[k]);
      });
    } catch (error) {
      clearInterval(timer);
      await this.end();
      throw error;
    } finally {
      clearInterval(timer);
      this.receive = this.whileIdle;
      for (const link of links) link.keepAlive(false);
    }
  }

  end(): Promise<void> {
    this.isOver = true;
    this.receive = () => {};
    this.interrupt?.(new TypeError("the program has been disposed of"));
    this.dismissal ??= this.crew.dismiss();
    return this.dismissal;
  }

  private whileIdle(link: number, message: FromImage): void {
    if (message.kind === "failed") this.failure ??= new Trap(this.reportOf(link, message.report));
  }

  private collector(resolve: (answers: Answer[]) => void, reject: (error: unknown) => void): Job["receive"] {
    const { links } = this.crew;
    const answers: Answer[] = [];
    const watchdog = new Watchdog(links.length);
    let missing = links.length;
    const handle = (link: number, message: FromImage): void => {
      if (message.kind === "print") {
        this.options[message.stream](message.text);
        links[link].send({ kind: "printed" });
      } else if (message.kind === "progress") {
        const waits = watchdog.observe(link, message)?.map((what) => what && `deadlock: it waits in '${what}'`);
        if (waits) throw this.deadlock(waits);
      } else {
        if (message.kind === "failed") throw new Trap(this.reportOf(link, message.report));
        if (message.kind === "aborted") throw new Exit(message.status % 256 === 0 ? 1 : message.status, true);
        if (message.kind === "refused") throw message.error;
        answers[link] = message;
        // On threads every waiting image reports a deadlock. Under MPI, those outside the team never learn of it.
        const isComplete = --missing === 0;
        if (!isComplete && !(message.kind === "deadlocked" && this.options.isWatched)) return;
        const waits = Array.from(answers, (answer) => (answer?.kind === "deadlocked" ? answer.report : undefined));
        if (waits.some(Boolean)) throw this.deadlock(waits);
        resolve(answers);
      }
    };
    return (link, message) => {
      try {
        handle(link, message);
      } catch (error) {
        reject(error);
      }
    };
  }

  private deadlock(waits: readonly (string | undefined)[]): Trap {
    const links = [...waits.keys()].sort((a, b) => this.positions[a] - this.positions[b]);
    return new Trap(links.flatMap((link) => (waits[link] ? this.reportOf(link, waits[link]) : [])).join("\n"));
  }

  private reportOf(link: number, report: string): string {
    const position = this.positions[link];
    return relocate(this.program, report, position === undefined ? "" : `image ${position + 1}: `);
  }
}
