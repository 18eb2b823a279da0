// The program that `mpiexec` starts. It passes messages between the launcher's socket and the image's thread.
import { connect } from "node:net";
import type { ToImage } from "./messages.ts";
import { receiveFrom, sendOver } from "./socket-channel.ts";
import { prepareForMpi, ThreadLink } from "./thread-link.ts";

prepareForMpi();
const socket = connect(process.argv[2]);
const link = new ThreadLink();
link.onMessage = (message) => sendOver(socket, message);
receiveFrom<ToImage>(socket, (message) => link.send(message));

// However the launcher ends, its socket closes. An ordinary exit would wait for the image, which may be inside MPI.
socket.on("error", () => {}).on("close", () => process.kill(process.pid, "SIGKILL"));
