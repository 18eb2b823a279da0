// The MPICH ABI, in which handles are integers with fixed values. Those of other MPI libraries are not.
import type { Element, Operator } from "../runtime/elements.ts";

export const COMM_WORLD = 0x44000000;
export const BYTE = 0x4c00010d;
export const IN_PLACE = -1;
export const STATUS_IGNORE = 1;
export const OPERATIONS: Readonly<Record<Operator, number>> = { max: 0x58000001, min: 0x58000002, sum: 0x58000003 };
/** The signed integers, by their size in bytes. */
export const INTEGERS: Readonly<Record<number, number>> = {
  1: 0x4c000137,
  2: 0x4c000238,
  4: 0x4c000439,
  8: 0x4c00083a,
};
export const FLOATS: Readonly<Partial<Record<Element, number>>> = { f32: 0x4c00040a, f64: 0x4c00080b };
const ERRORS_RETURN = 0x54000001;
const THREAD_FUNNELED = 1;
const LONGEST_TEXT = 8192;

/** Each function's parameters. `intptr_t` stands where a pointer has a special value. */
const PROTOTYPES = {
  Init_thread: "void *, void *, int, void *",
  Finalize: "",
  Abort: "int, int",
  Comm_set_errhandler: "int, int",
  Comm_rank: "int, void *",
  Comm_size: "int, void *",
  Comm_group: "int, void *",
  Group_incl: "int, int, void *, void *",
  Group_free: "void *",
  Comm_create_group: "int, int, int, void *",
  Allgather: "void *, int, int, void *, int, int, int",
  Iallgather: "void *, int, int, void *, int, int, int, void *",
  Allreduce: "intptr_t, void *, int, int, int, int",
  Iallreduce: "intptr_t, void *, int, int, int, int, void *",
  Reduce: "void *, void *, int, int, int, int, int",
  Ireduce: "void *, void *, int, int, int, int, int, void *",
  Bcast: "void *, int, int, int, int",
  Ibcast: "void *, int, int, int, int, void *",
  Send: "void *, int, int, int, int, int",
  Irecv: "void *, int, int, int, int, int, void *",
  Test: "void *, void *, intptr_t",
  Wait: "void *, intptr_t",
} as const;

export type Argument = number | ArrayBufferView | null;

/** MPI's functions, without their prefix, and the C library's `sched_yield`. They throw where MPI returns an error. */
export type Mpi = Readonly<Record<keyof typeof PROTOTYPES | "sched_yield", (...args: Argument[]) => void>>;

/** The last is Open MPI's, which is opened only to be refused by name. */
const LIBRARIES = ["libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib", "libmpi.so.40"];

function textOf(get: (text: Uint8Array, length: Int32Array) => void): string {
  const [text, length] = [new Uint8Array(LONGEST_TEXT), new Int32Array(1)];
  get(text, length);
  return new TextDecoder().decode(text.subarray(0, text.indexOf(0)));
}

export async function loadMpich(): Promise<Mpi> {
  const path = process.env.TERRACE_MPI_LIBRARY;
  // The name is not a literal, so that bundlers leave the add-on out of a page.
  const addOn = "koffi";
  const loading: Promise<typeof import("koffi")> = import(/* @vite-ignore */ /* webpackIgnore: true */ addOn);
  const { default: koffi } = await loading.catch(() => {
    throw new Error("the MPI transport needs the package 'koffi': npm install koffi");
  });
  const open = ([name, ...rest]: readonly string[]): ReturnType<typeof koffi.load> => {
    try {
      return koffi.load(name);
    } catch {
      if (rest.length > 0) return open(rest);
      throw new Error(`cannot load ${path ?? LIBRARIES[0]}: install MPICH, or set TERRACE_MPI_LIBRARY to its library`);
    }
  };
  const library = open(path ? [path] : LIBRARIES);
  const version = textOf(library.func("int MPI_Get_library_version(void *, void *)"));
  if (!version.startsWith("MPICH"))
    throw new Error(`the MPI transport supports only MPICH, and this library is ${version.split(/[,\n]/)[0]}`);

  const describe = library.func("int MPI_Error_string(int, void *, void *)");
  const bind = ([name, parameters]: [string, string]): [string, Mpi["Wait"]] => {
    const call = library.func(`int MPI_${name}(${parameters})`);
    return [
      name,
      (...args) => {
        const code = call(...args);
        if (code !== 0)
          throw new Error(`MPI_${name} failed: ${textOf((text, length) => describe(code, text, length))}`);
      },
    ];
  };
  const yielding = ["sched_yield", library.func("int sched_yield()")];
  return Object.fromEntries([...Object.entries(PROTOTYPES).map(bind), yielding]) as Mpi;
}

/** Loads MPICH and joins the job. */
export async function startMpich(): Promise<Mpi> {
  const mpi = await loadMpich();
  mpi.Init_thread(null, null, THREAD_FUNNELED, new Int32Array(1));
  mpi.Comm_set_errhandler(COMM_WORLD, ERRORS_RETURN);
  return mpi;
}
