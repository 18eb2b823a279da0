import { type WasmOptions, wasmImage } from "@terrace-ir/exec-wasm";
import { type Target, TerraceError } from "@terrace-ir/ir-core";
import { prif } from "./extension.ts";
import type { ImagesProgram } from "./launch/job.ts";

export interface ImagesOptions extends Omit<WasmOptions, "files" | "services"> {
  /** How many images run the program. The default is the size of the MPI job that started the process, or else one. */
  readonly count?: number;
  /**
   * `threads`, the default, runs each image on a worker thread. `mpi` runs each in a process: it starts MPICH's
   * `mpiexec`, or joins the job if `mpiexec` started this process.
   */
  readonly transport?: "threads" | "mpi";
}

/** Each is a thread with a memory of its own, or a process, on one machine. */
const MOST_IMAGES = 256;

/**
 * The target that runs a program on several images, each with its own memory. Unless `threads` is given, the images
 * divide the cores among them.
 *
 * ```ts
 * const program = await compile(source, { dialects, target: images({ count: 4 }) });
 * const results = await program.exports.main(); // one for each image
 * await program.dispose();
 * ```
 */
export function images(options: ImagesOptions = {}): Target<ImagesProgram> {
  const { count, transport = "threads" } = options;
  const joinedCount = transport === "mpi" ? Number(globalThis.process?.env.PMI_SIZE) || undefined : undefined;
  if (transport !== "threads" && transport !== "mpi")
    throw new TerraceError(`the transport must be 'threads' or 'mpi', got '${transport}'`);
  if (joinedCount && count !== undefined && count !== joinedCount)
    throw new TerraceError(`${count} images are asked for, but mpiexec has started ${joinedCount} processes`);
  if (!joinedCount && count !== undefined && !(Number.isInteger(count) && count >= 1 && count <= MOST_IMAGES))
    throw new TerraceError(`the number of images must be a whole number from 1 to ${MOST_IMAGES}, got ${count}`);

  const translation = wasmImage(options);
  const cores = translation.threads(undefined);
  const total = joinedCount ?? count ?? 1;
  const onThisMachine = (joinedCount && Number(process.env.MPI_LOCALNRANKS)) || total;
  return {
    ...translation,
    extensions: [translation.extensions, prif],
    threads: (requested) => translation.threads(requested ?? Math.max(1, Math.floor(cores / onThisMachine))),
    async build(compilation) {
      const [program, { startImages }] = await Promise.all([
        translation.build(compilation),
        import("./launch/start.ts"),
      ]);
      const { threads } = compilation.settings;
      const mode = joinedCount ? "joined" : transport;
      return startImages(program, { ...options, count: total, threads, mode, isCrowded: onThisMachine > cores });
    },
  };
}
