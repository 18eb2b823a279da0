import { Trap } from "@terrace-ir/exec-wasm";
import { TerraceError } from "@terrace-ir/ir-core";
import { explainLoops, pictureOf } from "./loops.ts";
import { catalog, check, snapshots } from "./passes.ts";
import type { Answer, Input, Questions, Request, Send } from "./protocol.ts";
import { run } from "./run.ts";
import { spy } from "./spy.ts";

const handlers: {
  [Name in keyof Questions]: (input: Input<Name>, send: Send<Answer<Name>>) => Answer<Name> | Promise<Answer<Name>>;
} = { catalog, check, passes: snapshots, explain: explainLoops, picture: pictureOf, spy, run };

async function answer<Name extends keyof Questions>({ name, input }: Request<Name>): Promise<void> {
  const send: Send<Answer<Name>> = (reply) => postMessage(reply);
  try {
    send({ answer: await handlers[name](input, send), isLast: true });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    send({
      problem: error instanceof TerraceError || error instanceof Trap ? message : `error: ${message}`,
      isLast: true,
    });
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => answer(data));
