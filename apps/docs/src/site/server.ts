import { once } from "node:events";
import { createServer, type Server } from "node:http";
import sirv from "sirv";
import { SITE } from "./folders.ts";

/** Serves the built site on this machine. With cross-origin isolation, the playground's programs get threads. */
export async function serveSite(port: number, { isolated = true } = {}): Promise<Server> {
  const files = sirv(SITE, { dev: true });
  const server = createServer((request, response) => {
    if (isolated) {
      response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    }
    files(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}
