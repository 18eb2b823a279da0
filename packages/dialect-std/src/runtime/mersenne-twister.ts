const SIZE = 624;

/** MT19937, which upstream's runner draws from, so that a seeded program prints the same. */
export class MersenneTwister {
  private readonly state = new Uint32Array(SIZE);
  private position = 0;

  constructor(seed: number) {
    const { state } = this;
    state[0] = seed;
    for (let i = 1; i < SIZE; i++) state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  }

  /** A number below `limit`, by Lemire's multiplication with rejection. */
  below(limit: number): number {
    const range = BigInt(limit);
    if (limit > 2 ** 32) {
      const drawn = this.below(Math.ceil(limit / 2 ** 32)) * 2 ** 32 + this.next();
      return drawn < limit ? drawn : this.below(limit);
    }
    for (;;) {
      const product = BigInt(this.next()) * range;
      if (BigInt.asUintN(32, product) >= 2n ** 32n % range) return Number(product >> 32n);
    }
  }

  private next(): number {
    const { state, position } = this;
    this.position = (position + 1) % SIZE;
    const joined = (state[position] & 0x80000000) | (state[this.position] & 0x7fffffff);
    state[position] = state[(position + 397) % SIZE] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    let bits = state[position];
    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return (bits ^ (bits >>> 18)) >>> 0;
  }
}
