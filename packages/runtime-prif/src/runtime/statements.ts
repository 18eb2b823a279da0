/** What an image can wait in. Images tell each other by position in this list. */
export const STATEMENTS = [
  "stop",
  "sync all",
  "sync images",
  "sync team",
  "form team",
  "change team",
  "end team",
  "co_broadcast",
  "co_sum",
  "co_min",
  "co_max",
] as const;

export type Statement = (typeof STATEMENTS)[number];

/** Flang's value of `STAT_STOPPED_IMAGE` in `iso_fortran_env`. */
export const STAT_STOPPED_IMAGE = 104;
/** For an image number, a team or an index that cannot be. It is none of the values that `iso_fortran_env` names. */
export const STAT_INVALID_ARGUMENT = 201;

/** An error that a statement with `stat=` survives. Without it, all images end. */
export class ErrorCondition extends Error {
  constructor(
    message: string,
    readonly stat = STAT_INVALID_ARGUMENT,
  ) {
    super(message);
  }
}

/** Images wait for each other in a way that can never end. */
export class Deadlock extends Error {
  constructor(reason: string) {
    super(`deadlock: ${reason}`);
  }
}
