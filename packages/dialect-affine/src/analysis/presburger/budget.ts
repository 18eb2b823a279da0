/**
 * A limit on work, counted in constraints made or examined, so that answers do not depend on the machine. Many queries
 * may share one. Once it is spent, each gives its cautious answer.
 */
export class Budget {
  constructor(private left: number = 200_000) {}

  get isSpent(): boolean {
    return this.left < 0;
  }

  /** Takes some work from the budget, and tells whether it was there to take. */
  spend(work: number): boolean {
    this.left -= work;
    return this.left >= 0;
  }
}
