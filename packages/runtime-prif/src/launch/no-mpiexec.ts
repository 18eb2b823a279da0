import type { Crew } from "./messages.ts";

/** What stands for the launcher outside Node. */
export async function startRanks(_count: number): Promise<Crew> {
  throw new Error("the MPI transport needs Node");
}
