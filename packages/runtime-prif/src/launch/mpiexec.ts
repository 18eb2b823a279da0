import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, open, readFile, rm } from "node:fs/promises";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Trap } from "@terrace-ir/exec-wasm/runtime";
import type { Crew, FromImage, Link } from "./messages.ts";
import { receiveFrom, sendOver } from "./socket-channel.ts";

/** How long `mpiexec` gets to notice that its ranks have ended. */
const PATIENCE_MILLISECONDS = 5000;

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
  const report = (): void => link.onMessage({ kind: "failed", report: "its process has died" });
  socket.on("error", () => {}).on("close", report);
  return link;
}

/**
 * Starts processes on this machine. Each connects to a socket in a private folder, by which it gets the program and
 * sends what it prints. MPI carries only what images say to each other.
 */
export async function startRanks(count: number): Promise<Crew> {
  const mpiexec = await findMpiexec();
  const folder = await mkdtemp(join(tmpdir(), "terrace-"));
  const [address, logPath] = [join(folder, "socket"), join(folder, "log")];
  const log = await open(logPath, "w");
  const sockets: Socket[] = [];
  const links: Link[] = [];
  const server = createServer((socket) => {
    links.push(linkOver(socket));
    if (sockets.push(socket) === count) server.emit("complete");
  });
  try {
    await once(server.listen(address), "listening");
    const rank = [process.execPath, fileURLToPath(import.meta.resolve("#rank")), address];
    const child = spawn(mpiexec, ["-launcher", "fork", "-n", String(count), ...rank], {
      stdio: ["ignore", log.fd, log.fd],
    });
    const exited = new Promise<void>((resolve) => child.on("error", resolve).on("exit", () => resolve()));
    child.unref();
    const dismiss = async (): Promise<void> => {
      for (const socket of sockets) socket.destroy();
      const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE_MILLISECONDS);
      await exited;
      clearTimeout(timer);
    };
    if (await Promise.race([once(server, "complete"), exited.then(() => undefined)])) return { links, dismiss };
    await dismiss();
    throw new Trap(`error: ${mpiexec} could not start the images:\n${(await readFile(logPath, "utf8")).trim()}`);
  } finally {
    server.close();
    await log.close();
    await rm(folder, { recursive: true, force: true });
  }
}
