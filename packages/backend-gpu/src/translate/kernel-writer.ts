import { arith, scf } from "@terrace-ir/dialect-std";
import {
  type Block,
  ConstantLike,
  constantOf,
  FloatAttr,
  f32,
  f64,
  IntegerAttr,
  indexType,
  isEffectFree,
  isPure,
  isScalar,
  type Operation,
  type OpView,
  type Region,
  resolveLocation,
  TerraceError,
  type Type,
  type Value,
} from "@terrace-ir/ir-core";
import * as device from "../ir/device.ts";
import { type Capabilities, PARAMETERS } from "../ir/kernel.ts";
import type { Storage, Variant } from "../lowering/kernel/storage.ts";
import { commonRules } from "./arithmetic.ts";
import type { Language, Representation } from "./language.ts";

/** The fewest digits that read back as the same float. */
function decimal(value: number, isSingle: boolean): string {
  const candidates = Array.from({ length: isSingle ? 9 : 0 }, (_, i) => Number(value.toPrecision(i + 1)));
  const shortest = candidates.find((each) => Math.fround(each) === value && Math.abs(each) <= 3.4028234e38) ?? value;
  const text = Object.is(value, -0) ? "-0" : String(shortest);
  return `${text}${/[.e]/.test(text) ? "" : ".0"}${isSingle ? "f" : ""}`;
}

const DIVISIONS = [arith.DivSI, arith.DivUI, arith.RemSI, arith.RemUI];
const SHIFTS = [arith.ShLI, arith.ShRSI, arith.ShRUI];

const NESTED = [arith.AddI, arith.SubI, arith.MulI, arith.DivUI, arith.RemUI, arith.CmpI, arith.AndI];
const MAX_NESTED_LENGTH = 48;
const MAX_UNROLLED = 16;

/** Index arithmetic reads best where it is used. Variables change only at a terminator, which therefore takes names. */
function standsInItsUser(op: Operation): boolean {
  const user = op.results[0].hasOneUse ? op.results[0].firstUse?.owner : undefined;
  return user?.block === op.block && user !== op.block?.last && !scf.For.is(user) && NESTED.some((kind) => kind.is(op));
}

/** Writes the body of one kernel. */
export class KernelWriter {
  readonly lines: string[] = [];
  private readonly names = new Map<Value, string>();
  private nextName = 0;
  private depth = 1;

  constructor(
    readonly kernel: Variant,
    readonly language: Language,
    readonly capabilities: Capabilities,
  ) {}

  /** The statements of the kernel. */
  write(): string {
    this.block(this.kernel.operation.regions[0].entry);
    return this.lines.join("\n");
  }

  /** A comment that says where the kernel comes from. It holds no text of the input. */
  heading(): string {
    const line = resolveLocation(this.kernel.location)?.line;
    return `// The kernel ${line === undefined ? "" : `at line ${line} `}runs its workgroups as one row of invocations.`;
  }

  /** A list of parameters, three to a line. */
  rows(items: readonly string[]): string[] {
    return items.flatMap((_, i) => (i % 3 === 0 ? [`  ${items.slice(i, i + 3).join(" ")}`] : []));
  }

  widthOf(type: Type): number {
    return type !== indexType && isScalar(type) ? type.width : this.capabilities.bits;
  }

  representation(type: Type): Representation {
    if (type === f32 || type === f64) return type === f32 ? "f32" : "f64";
    return this.widthOf(type) === 1 ? "bool" : this.widthOf(type) > 32 ? "u64" : "u32";
  }

  parameterName(index: number): string {
    const { origin, grid, block, dynamicBytes, bases } = PARAMETERS;
    const [name] = Object.entries({ origin, grid, block }).find(([, first]) => index < first + 3) ?? [];
    if (name) return `${name}_${"xyz"[index % 3]}`;
    const word = index - bases - this.kernel.buffers.filter(({ space }) => space === "global").length;
    return index === dynamicBytes ? "dynamic_bytes" : word < 0 ? `base${index - bases}` : `arg${word}`;
  }

  /** The name of the buffer that an op accesses, and how it is declared. */
  buffer(place: device.Place): Storage & { readonly name: string } {
    const number = device.bufferNumber(place);
    const storage = this.kernel.storage.get(number);
    if (!storage) throw new TypeError(`the kernel has no buffer ${number}`);
    return { ...storage, name: this.bufferName(number) };
  }

  position({ position }: device.Place, lane: number): string {
    return lane > 0 ? `${this.value(position)} + ${lane}u` : this.alone(position);
  }

  bufferName(number: number): string {
    return `${{ global: "buffer", workgroup: "shared", private: "local" }[this.kernel.buffers[number].space]}${number}`;
  }

  /** A value as an operand of any operator. */
  value(value: Value): string {
    const [name, constant] = [this.names.get(value), constantOf(value)];
    if (name !== undefined) return name;
    if (constant instanceof IntegerAttr) return this.integer(constant.value, value.type);
    if (!(constant instanceof FloatAttr) || this.representation(value.type) === "u32")
      return this.integer(constant instanceof FloatAttr ? constant.bits : 0n, value.type);
    if (!Number.isFinite(constant.value)) return this.language.nonFinite(constant);
    const text = decimal(constant.value, value.type === f32);
    return text.startsWith("-") ? `(${text})` : text;
  }

  /** A value where it needs no parentheses. */
  alone(value: Value): string {
    return this.value(value).replace(/^\((.*)\)$/, "$1");
  }

  integer(value: bigint, type: Type): string {
    const kind = this.representation(type);
    if (kind === "bool") return String(value !== 0n);
    return `${BigInt.asUintN(this.widthOf(type), value)}${{ u32: "u", u64: "ull", f32: ".0f", f64: ".0" }[kind]}`;
  }

  unsigned(value: Value): string {
    return this.representation(value.type) === "bool" ? `u32(${this.value(value)})` : this.value(value);
  }

  signed(value: Value): string {
    const bits = this.widthOf(value.type) > 32 ? 64 : 32;
    const known = this.names.has(value) ? undefined : arith.constantInteger(value);
    if (known !== undefined && known >= 0n && bits === 32) return String(known);
    const spare = bits - this.widthOf(value.type);
    return spare === 0
      ? `i${bits}(${this.alone(value)})`
      : `(i${bits}(${this.unsigned(value)} << ${spare}u) >> ${spare}u)`;
  }

  /** Cuts an unsigned expression to the width of a type. */
  wrap(expression: string, type: Type): string {
    const width = this.widthOf(type);
    if (width === 1) return `((${expression}) & 1u) != 0u`;
    return width === 32 || width === 64 ? expression : `(${expression}) & ${this.integer(-1n, type)}`;
  }

  line(text: string): undefined {
    this.lines.push("  ".repeat(this.depth) + text);
  }

  freshName(): string {
    return `v${this.nextName++}`;
  }

  define(value: Value, expression: string): void {
    this.names.set(value, this.declare(value.type, false, expression));
  }

  private declare(type: Type, isVariable: boolean, initial?: string): string {
    const name = this.freshName();
    const declaration = this.language.declaration(name, this.representation(type), isVariable);
    this.line(`${declaration}${initial === undefined ? "" : ` = ${initial}`};`);
    return name;
  }

  private variables(values: readonly Value[], inits: readonly Value[] = []): string[] {
    return this.bind(
      values,
      values.map(({ type }, i) => this.declare(type, true, inits[i] && this.value(inits[i]))),
    );
  }

  private bind(values: readonly Value[], names: string[]): string[] {
    for (const [i, value] of values.entries()) this.names.set(value, names[i]);
    return names;
  }

  /** Assigns all at once, so a variable that is also a source is saved first. */
  private assign(variables: readonly string[], values: readonly Value[]): void {
    const targets = new Set(variables);
    const sources = values.map((value, i) => {
      const text = this.value(value);
      return targets.has(text) && text !== variables[i] ? this.declare(value.type, false, text) : text;
    });
    for (const [i, name] of variables.entries()) if (name !== sources[i]) this.line(`${name} = ${sources[i]};`);
  }

  private indented(head: string, body: () => void): void {
    this.line(`${head} {`);
    this.depth++;
    body();
    this.depth--;
  }

  /** `yielded` are the variables that take what the terminator passes on. */
  private block(block: Block, yielded: readonly string[] = []): void {
    for (const op of block.withoutTerminator) this.operation(op);
    if (yielded.length > 0) this.assign(yielded, block.terminator.operands.slice(-yielded.length));
  }

  private operation(op: Operation): void {
    if (op.hasTrait(ConstantLike)) return;
    const [loop, repeat, choice, cases] = [
      scf.For.match(op),
      scf.While.match(op),
      scf.If.match(op),
      scf.IndexSwitch.match(op),
    ];
    if (loop) this.forLoop(loop);
    else if (repeat) this.whileLoop(repeat);
    else if (choice) this.branches(op, [this.alone(choice.condition)], op.regions);
    else if (cases) {
      const tests = cases.cases.map((each) => `${this.value(cases.arg)} == ${this.integer(BigInt(each), indexType)}`);
      this.branches(op, tests, [...cases.caseRegions, cases.defaultRegion]);
    } else this.apply(op);
  }

  private apply(op: Operation): void {
    const rule = this.language.rules[op.name] ?? commonRules[op.name];
    if (!rule) throw op.error(`cannot be compiled for ${this.capabilities.name}`);
    const wide = [...op.operands, ...op.results].find(({ type }) => this.widthOf(type) > this.capabilities.bits);
    if (wide) throw new TerraceError(`${this.capabilities.name} has no ${wide.type}, which this op needs`, op.location);
    const named = this.wouldFailEarly(op) ? op.operands.filter((operand) => !this.names.has(operand)) : [];
    for (const operand of named) this.define(operand, this.value(operand));
    const expression = rule(op, this);
    for (const operand of named) this.names.delete(operand);
    if (expression === undefined) return;
    if (/^v\d+$/.test(expression) || (isPure(op) && op.operandUses.length === 0 && !expression.includes(" ")))
      this.names.set(op.results[0], expression);
    else if (standsInItsUser(op) && expression.length < MAX_NESTED_LENGTH)
      this.names.set(op.results[0], `(${expression})`);
    else if (op.isUsed || !isEffectFree(op)) this.define(op.results[0], expression);
  }

  /** Whether a compiler might evaluate the op on its literals and refuse the result, though it may never run. */
  private wouldFailEarly(op: Operation): boolean {
    const access = device.Access.match(op);
    const known = op.operandUses.length > 1 ? arith.constantInteger(op.operand(1)) : undefined;
    const isOutside = (limit: number): boolean => known !== undefined && (known < 0n || known >= limit);
    if (access)
      return isOutside(
        (this.buffer(access).length ?? Infinity) - Math.max(op.results.length - 1, op.operandUses.length - 3, 0),
      );
    if (DIVISIONS.some((kind) => kind.is(op)) && known === 0n) return true;
    if (SHIFTS.some((kind) => kind.is(op)) && isOutside(this.widthOf(op.results[0].type))) return true;
    return op.results.length > 0 && op.operands.every((operand) => !this.names.has(operand));
  }

  private branches(op: Operation, tests: readonly string[], regions: readonly Region[]): void {
    const results = this.variables(op.results);
    for (const [i, region] of regions.entries()) {
      const head = [i > 0 && "} else", tests[i] && `if (${tests[i]})`].filter(Boolean).join(" ");
      if (!region.isEmpty) this.indented(head, () => this.block(region.entry, results));
    }
    this.line("}");
  }

  private forLoop({
    lowerBound,
    upperBound,
    step,
    initArgs,
    results,
    region,
    unsignedCmp,
  }: OpView<typeof scf.For>): void {
    const [counter, ...carried] = region.entry.arguments;
    const variables = this.bind(carried, this.variables(results, initArgs));
    const [name] = this.bind([counter], [this.freshName()]);
    const start = `${this.language.declaration(name, this.representation(counter.type), true)} = ${this.value(lowerBound)}`;
    const [from, to] = [lowerBound, upperBound].map((each) => Number(arith.constantInteger(each) ?? -1));
    const isNatural = from >= 0 && to >= 0;
    const test = [counter, upperBound]
      .map((each) => (unsignedCmp || isNatural ? this.unsigned(each) : this.signed(each)))
      .join(" < ");
    const next = this.wrap(`${this.unsigned(counter)} + ${this.unsigned(step)}`, counter.type);
    const isShort = isNatural && to - from <= MAX_UNROLLED && arith.constantInteger(step) !== undefined;
    const isInnermost = region.entry.operations.every((op) => op.regions.length === 0);
    if (this.language.unroll && isShort && isInnermost) this.line(this.language.unroll);
    this.indented(`for (${start}; ${test}; ${name} = ${next})`, () => this.block(region.entry, variables));
    this.line("}");
  }

  private whileLoop({ inits, results, before, after }: OpView<typeof scf.While>): void {
    const tested = this.variables(before.entry.arguments, inits);
    const passed = this.bind(after.entry.arguments, this.variables(results));
    this.indented(this.language.forever, () => {
      this.block(before.entry, passed);
      this.line(`if (!${this.value(before.entry.terminator.operand(0))}) { break; }`);
      this.block(after.entry, tested);
    });
    this.line("}");
  }
}
