import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Trap } from "@terrace-ir/exec-wasm/runtime";
import type { Crew, FromImage, Link } from "./messages.ts";
import { receiveFrom, sendOver } from "./socket-channel.ts";

/** How long `mpiexec` gets to notice that its ranks have ended. */
const PATIENCE_MILLISECONDS = 5000;
const LONGEST_LOG = 10_000;

/** MPICH's launcher. Where two libraries are installed, the plain name may be the other one's. */
async function findMpiexec(): Promise<string> {
  const given = process.env.TERRACE_MPIEXEC;
  for (const name of given ? [given] : ["mpiexec.mpich", "mpiexec"]) {
    const version = await promisify(execFile)(name, ["--version"]).catch(() => undefined);
    if (version?.stdout.includes("HYDRA")) return name;
    if (version)
      throw new Trap(`error: the MPI transport supports only MPICH, and ${name} is ${version.stdout.split("\n")[0]}`);
  }
  throw new Trap(`error: cannot run ${given ?? "mpiexec"}: install MPICH, or set TERRACE_MPIEXEC to its mpiexec`);
}

function linkOver(socket: Socket): Link {
  const link: Link = {
    onMessage() {},
    send: (message) => sendOver(socket, message),
    keepAlive: (keeps) => void (keeps ? socket.ref() : socket.unref()),
  };
  receiveFrom<FromImage>(socket, (message) => link.onMessage(message));
  return link;
}

/** Collects what Node and MPI print in the ranks. The banner that `mpiexec` ends with is left out. */
function logOf(child: ChildProcess): () => string {
  const texts = ["", ""];
  for (const [k, stream] of [child.stderr, child.stdout].entries()) {
    stream?.on("data", (piece) => {
      texts[k] = (texts[k] + piece).slice(-LONGEST_LOG);
    });
    if (stream instanceof Socket) stream.unref();
  }
  return () => `\n${texts.map((text) => text.split(/^={20}/m)[0]).join("")}`.trimEnd();
}

/**
 * Starts processes on this machine. Each connects to a socket in a private folder, by which it gets the program and
 * sends what it prints. MPI carries only what images say to each other.
 */
export async function startRanks(count: number): Promise<Crew> {
  const mpiexec = await findMpiexec();
  const folder = await mkdtemp(join(tmpdir(), "terrace-"));
  const address = join(folder, "socket");
  const server = createServer();
  try {
    await once(server.listen(address), "listening");
    const rank = [process.execPath, fileURLToPath(import.meta.resolve("#rank")), address];
    // The ranks get standard input past mpiexec, which would read it whether or not the program does.
    const withInput = ["sh", "-c", 'exec "$@" <&3 3<&-', "sh"];
    const child = spawn(mpiexec, ["-launcher", "fork", "-n", String(count), ...withInput, ...rank], {
      stdio: ["ignore", "pipe", "pipe", 0],
    });
    const log = logOf(child);
    const exited = new Promise<void>((resolve) => child.on("error", resolve).on("exit", () => resolve()));
    child.unref();
    const sockets: Socket[] = [];
    const dismiss = async (): Promise<void> => {
      for (const socket of sockets) socket.destroy();
      const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MILLISECONDS);
      await exited;
      clearTimeout(timer);
    };
    const links: Link[] = [];
    server.on("connection", (socket) => {
      const link = linkOver(socket);
      const report = (): void => link.onMessage({ kind: "failed", report: `its process has died${log()}` });
      socket.on("error", () => {}).on("close", () => dismiss().then(report));
      links.push(link);
      if (sockets.push(socket) === count) server.emit("complete");
    });
    if (await Promise.race([once(server, "complete"), exited.then(() => undefined)])) return { links, dismiss };
    await dismiss();
    throw new Trap(`error: ${mpiexec} could not start the images${log()}`);
  } finally {
    server.close();
    await rm(folder, { recursive: true, force: true });
  }
}
