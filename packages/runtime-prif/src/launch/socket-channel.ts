import type { Socket } from "node:net";
import { deserialize, serialize } from "node:v8";

const HEADER = 4;

/** Sends a message as its length and then its structured clone. */
export function sendOver(socket: Socket, message: unknown): void {
  const [header, body] = [Buffer.alloc(HEADER), serialize(message)];
  header.writeUInt32LE(body.length);
  socket.write(Buffer.concat([header, body]));
}

export function receiveFrom<Message>(socket: Socket, receive: (message: Message) => void): void {
  let [pieces, size, wanted]: [Buffer[], number, number] = [[], 0, HEADER];
  socket.on("data", (piece: Buffer) => {
    pieces.push(piece);
    size += piece.length;
    if (size < wanted) return;
    let rest = Buffer.concat(pieces);
    for (;;) {
      wanted = rest.length < HEADER ? HEADER : HEADER + rest.readUInt32LE();
      if (rest.length < wanted) break;
      receive(deserialize(rest.subarray(HEADER, wanted)));
      rest = rest.subarray(wanted);
    }
    [pieces, size] = [[rest], rest.length];
  });
}
