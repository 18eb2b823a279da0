import { Exit, type ProgramImage, standardWriter, Trap, toPortable } from "@terrace-ir/exec-wasm/runtime";
import { SharedArea } from "../transport/shared-area.ts";
import { type ImagesProgram, Job, type JobOptions } from "./job.ts";
import type { Crew, Start } from "./messages.ts";
import { prepareForMpi, ThreadLink } from "./thread-link.ts";

export interface StartOptions extends Partial<Omit<JobOptions, "isWatched"> & Pick<Start, "env">> {
  readonly count: number;
  readonly threads: number;
  /** With `joined`, this process is one rank of a job that is already running. */
  readonly mode: "threads" | "mpi" | "joined";
  /** Whether there are more images than cores. */
  readonly isCrowded: boolean;
}

function threadCrew(count: number): Crew {
  const links = Array.from({ length: count }, () => new ThreadLink());
  return {
    links,
    async dismiss() {
      await Promise.all(links.map((link) => link.terminate()));
    },
  };
}

async function crewFor({ mode, count }: StartOptions): Promise<Crew> {
  if (mode === "threads") return threadCrew(count);
  if (process.env.OMPI_COMM_WORLD_SIZE)
    throw new Trap("error: the MPI transport supports only MPICH, and Open MPI has started this process");
  if (mode === "mpi") return (await import("#mpiexec")).startRanks(count);
  prepareForMpi();
  const link = new ThreadLink();
  // A thread that is inside MPI ends only with the process.
  return { links: [link], dismiss: async () => void link.terminate() };
}

/**
 * Has a rank that leaves without closing its transport end the whole job with its status. Otherwise `mpiexec` would give
 * that of the ranks that it kills. Returns what calls this off.
 */
async function abortAtExit(): Promise<() => void> {
  const { COMM_WORLD, loadMpich } = await import("../transport/mpich.ts");
  const mpi = await loadMpich();
  const abort = (status: number): void => mpi.Abort(COMM_WORLD, status || 1);
  process.once("exit", abort);
  return () => process.off("exit", abort);
}

/** `mpiexec` reads all that a rank's pipe holds, so a line that is written at once stays whole. */
function lineByLine(write: (text: string) => void): (text: string) => void {
  return (text) => {
    for (const line of text.split(/(?<=\n)/)) write(line);
  };
}

/** Starts a compiled program on its images. */
export async function startImages(compiled: ProgramImage, options: StartOptions): Promise<ImagesProgram> {
  if (!globalThis.process?.getBuiltinModule)
    throw new Trap(
      "error: several images need Node 20.16 or later; elsewhere the wasm target runs a program as one image",
    );
  const { mode, count, threads, isCrowded, env = process.env } = options;
  const writer = (stream: 1 | 2) => (mode === "joined" ? lineByLine(standardWriter(stream)) : standardWriter(stream));
  const { write = writer(1), writeError = writer(2) } = options;
  const start: Start = { kind: "start", program: toPortable(compiled), threads, isCrowded, env: { ...env } };
  const area = mode === "threads" ? new SharedArea(SharedArea.allocate(count), count) : undefined;
  const job = new Job(await crewFor(options), compiled, { write, writeError, isWatched: mode === "mpi" });

  const places = await job.ask((image) => ({ ...start, place: area && { area: area.buffer, image, count } }));
  job.positions.push(
    ...places.flatMap((answer) => (answer.kind === "ready" && answer.count === count ? answer.image : [])),
  );
  if (job.positions.length < places.length) {
    await job.end();
    throw new Trap("error: the MPI library does not belong to this mpiexec: the images cannot see each other");
  }
  const cancelAbort = mode === "joined" ? await abortAtExit() : undefined;

  const run: ImagesProgram["call"] = async (name, argumentsOf) => {
    if (!compiled.exports.some((each) => each.name === name)) throw new TypeError(`the program has no export @${name}`);
    area?.clear();
    const answers = await job.ask((link) => ({ kind: "call", name, args: argumentsOf(job.positions[link] + 1) }));
    const endings = answers
      .flatMap((answer, link) => (answer.kind === "ended" ? { ...answer, position: job.positions[link] } : []))
      .sort((a, b) => a.position - b.position);
    const status = endings.find((each) => each.status !== 0)?.status;
    if (status !== undefined) throw new Exit(status);
    return endings.map(({ result }) => result);
  };
  // Calls take turns.
  let [lastCall, pending]: [Promise<unknown>, number] = [Promise.resolve(), 0];
  const call: ImagesProgram["call"] = (name, argumentsOf) => {
    pending++;
    const result = lastCall.then(() => run(name, argumentsOf)).finally(() => pending--);
    lastCall = result.catch(() => undefined);
    return result;
  };
  const exports: Record<string, ImagesProgram["exports"][string]> = Object.create(null);
  for (const { name } of compiled.exports) exports[name] = (...args) => call(name, () => args);
  return {
    exports,
    images: count,
    call,
    async dispose() {
      if (cancelAbort && !job.isOver && pending === 0) await job.ask(() => ({ kind: "close" })).then(cancelAbort);
      await job.end();
    },
  };
}
