import { sizeOf } from "@terrace-ir/dialect-std/abi";
import { indexType } from "@terrace-ir/ir-core";
import { excessOver, type Kernel, PARAMETERS } from "../ir/kernel.ts";
import { type Variant, variantOf } from "../lowering/kernel/storage.ts";
import { type Link, Mirror } from "./mirror.ts";
import type { Span } from "./protocol.ts";
import { Residency } from "./residency.ts";

/** How many words of a launch are its sizes, and how many each buffer takes. */
const [SIZES, SPAN] = [7, 3];

/** A buffer that a kernel accesses. */
interface Argument {
  readonly number: number;
  readonly span: Span;
  readonly isNarrow: boolean;
}

/** The first workgroup of each piece of a grid. */
function* origins(grid: readonly number[], limits: readonly number[]): Generator<number[]> {
  for (let z = 0; z < grid[2]; z += limits[2]) {
    for (let y = 0; y < grid[1]; y += limits[1]) for (let x = 0; x < grid[0]; x += limits[0]) yield [x, y, z];
  }
}

/** One program on one device. */
export class Session<Memory> {
  readonly residency: Residency<Memory>;
  private readonly variants = new Map<string, Variant>();

  constructor(
    readonly link: Link<Memory>,
    private readonly kernels: readonly Kernel[],
  ) {
    this.residency = new Residency(link);
  }

  /** `words` are those of `terrace_device_launch`. */
  async launch(number: number, words: readonly bigint[]): Promise<void> {
    const { driver, host, statistics } = this.link;
    const kernel = this.kernels[number];
    const sizes = words.slice(0, SIZES).map(Number);
    const [grid, block, dynamicBytes] = [sizes.slice(0, 3), sizes.slice(3, 6), sizes[6]];
    const invocations = block.reduce((a, c) => a * c);
    if (sizes.some((size) => size < 0)) throw new RangeError(`a launch has a negative size, ${Math.min(...sizes)}`);
    if (invocations === 0 || grid.includes(0)) return;
    this.checkSizes(kernel, block, dynamicBytes);

    const scalars = words.slice(SIZES + SPAN * kernel.passed.length);
    const parameters = new BigUint64Array(kernel.parameters.length);
    parameters.set(words.slice(0, SIZES), PARAMETERS.grid);
    parameters.set(scalars, parameters.length - scalars.length);
    this.checkIndices(kernel, parameters);
    const args = this.argumentsOf(kernel, words);
    const mirrors = await this.mirrorsOf(args);
    const bindings = kernel.passed.map((_, i) => i);
    const buffers: Memory[] = [];
    for (const [i, { number, span, isNarrow }] of args.entries()) {
      const [mirror, first] = [mirrors[i], mirrors.indexOf(mirrors[i])];
      if (args[first].isNarrow !== isNarrow)
        throw new RangeError("a kernel takes the same memory as indices and as other elements");
      if (first === i) buffers.push(await mirror.prepare(isNarrow));
      mirror.toDevice(span);
      bindings[number] = args[first].number;
      parameters[PARAMETERS.bases + number] = BigInt(
        Math.floor((span.owner - mirror.base) / sizeOf(kernel.buffers[number].element)),
      );
    }

    const variant = this.variant(number, bindings);
    const { maxGrid } = driver.capabilities;
    if (kernel.prints) host.flush();
    for (const origin of origins(grid, maxGrid)) {
      parameters.set(origin.map(BigInt), PARAMETERS.origin);
      const piece = origin.map((first, axis) => Math.min(grid[axis] - first, maxGrid[axis]));
      await driver.launch({ kernel: variant, buffers, parameters, grid: piece, invocations, dynamicBytes });
      statistics.dispatches++;
    }
    for (const [i, { number, span }] of args.entries()) {
      if (span.start === span.end) mirrors[i].free();
      else if (kernel.passed[number].isWritten) mirrors[i].wroteOnDevice(span);
    }
    if (kernel.prints) await driver.wait();
  }

  private argumentsOf({ passed, buffers }: Kernel, words: readonly bigint[]): Argument[] {
    return passed.flatMap(({ isRead, isWritten }, number) => {
      const [owner, start, end] = words.slice(SIZES + SPAN * number, SIZES + SPAN * (number + 1)).map(Number);
      const isNarrow = buffers[number].element === indexType && this.link.driver.capabilities.bits === 32;
      return isRead || isWritten ? [{ number, span: { owner, start, end }, isNarrow }] : [];
    });
  }

  /** A later buffer may join the mirrors of earlier ones, so the second round's are final. An empty one needs its own. */
  private async mirrorsOf(args: readonly Argument[]): Promise<Mirror<Memory>[]> {
    const mirrors: Mirror<Memory>[] = [];
    for (const { span } of [...args, ...args]) {
      mirrors.push(span.start < span.end ? await this.residency.cover(span) : new Mirror(this.link, 0, 0));
    }
    return mirrors.slice(args.length);
  }

  private variant(number: number, bindings: readonly number[]): Variant {
    const key = `${number} ${bindings}`;
    const variant = this.variants.get(key) ?? variantOf(this.kernels[number], bindings, this.link.driver.capabilities);
    this.variants.set(key, variant);
    return variant;
  }

  private checkSizes({ blockSize, workgroupBytes }: Kernel, block: readonly number[], dynamicBytes: number): void {
    const { capabilities } = this.link.driver;
    if (blockSize?.some((size, axis) => size !== block[axis]))
      throw new RangeError("the kernel is launched with other sizes than its 'known_block_size'");
    const excess = excessOver(capabilities, {
      invocations: block.reduce((a, c) => a * c),
      workgroupBytes: workgroupBytes + dynamicBytes,
    });
    if (excess) throw new RangeError(excess);
  }

  private checkIndices({ parameters: types }: Kernel, parameters: BigUint64Array): void {
    const { name, bits } = this.link.driver.capabilities;
    const values = new BigInt64Array(parameters.buffer);
    const large = values.find((value, i) => types[i] === indexType && BigInt.asIntN(bits, value) !== value);
    if (large) throw new RangeError(`the index ${large} does not fit in the ${bits} bits that it has in ${name}`);
  }
}
