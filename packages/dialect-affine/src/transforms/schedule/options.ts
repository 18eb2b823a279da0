/** What a schedule is made for. */
export interface ScheduleOptions {
  readonly threads: number;
  /** The width of a vector register, or 0 for scalar code. */
  readonly vectorBits: number;
  /** Whether float reductions may be reordered. */
  readonly fastMath: boolean;
  /**
   * Decide as if each loop were this many times as long. Results do not depend on it, so that tests can reach with small
   * arrays what large ones get.
   */
  readonly scale: number;
}
