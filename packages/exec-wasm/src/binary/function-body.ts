import type { Location } from "@terrace-ir/ir-core";
import type { ByteWriter } from "./bytes.ts";
import { type Code, type Label, type Local, type Marker, TYPE_CODES, type ValueType } from "./code.ts";

type Item = number | Local | Marker;

const OPCODES = { block: 0x02, loop: 0x03, if: 0x04 };
const NO_RESULTS = 0x40;

/** The code as a list, and its locals in the order of their first mention, each with the extent of its life. */
function linearize(body: Code, params: readonly Local[]): { items: Item[]; locals: Local[] } {
  const items: Item[] = [];
  const locals = [...params];
  const open: Label[] = [];
  const loops: Label[] = [];
  for (const param of params) param.first = param.last = 0;

  const mention = (local: Local): void => {
    local.last = items.length;
    if (local.first < 0) {
      local.first = items.length;
      locals.push(local);
    }
    for (let i = loops.length - 1; i >= 0 && loops[i].start > local.first; i--) local.loop = loops[i];
  };
  const visit = (code: Code): void => {
    if (typeof code === "number") {
      items.push(code);
    } else if ("length" in code) {
      for (let i = 0; i < code.length; i++) visit(code[i]);
    } else {
      items.push(code);
      if (code.kind === "get") mention(code);
      else if (code.kind === "set") mention(code.local);
      else if (code.kind === "open") {
        code.label.start = items.length;
        code.label.depth = open.push(code.label);
        if (code.label.construct === "loop") loops.push(code.label);
      } else if (code.kind === "end") {
        const label = open.pop();
        if (label) label.end = items.length;
        if (label?.construct === "loop") loops.pop();
      }
    }
  };
  visit(body);
  return { items, locals };
}

/** Gives each local a slot by linear scan, and returns the types of the slots. The parameters come first. */
function assignSlots(locals: readonly Local[]): ValueType[] {
  const slots: ValueType[] = [];
  const free: Record<ValueType, number[]> = { i32: [], i64: [], f32: [], f64: [], v128: [] };
  for (const local of locals) local.last = Math.max(local.last, local.loop?.end ?? 0);
  const byEnd = locals.toSorted((a, b) => a.last - b.last);
  let ended = 0;
  for (const local of locals) {
    for (; byEnd[ended].last < local.first; ended++) free[byEnd[ended].type].push(byEnd[ended].slot);
    local.slot = free[local.type].pop() ?? slots.push(local.type) - 1;
  }
  return slots;
}

/** Writes a function's locals and instructions, and returns how many locals it has. */
export function writeBody(
  out: ByteWriter,
  body: Code,
  params: readonly Local[],
  onSite: (location: Location) => void,
): number {
  const { items, locals } = linearize(body, params);
  const slots = assignSlots(locals);
  out.list(slots.slice(params.length), (type) => out.append([1, TYPE_CODES[type]]));
  let depth = 0;
  for (const item of items) {
    if (typeof item === "number") {
      out.byte(item);
      continue;
    }
    switch (item.kind) {
      case "get":
        out.byte(0x20);
        out.unsigned(item.slot);
        break;
      case "set":
        out.byte(0x21);
        out.unsigned(item.local.slot);
        break;
      case "open":
        out.append([OPCODES[item.label.construct], NO_RESULTS]);
        depth++;
        break;
      case "end":
        out.byte(0x0b);
        depth--;
        break;
      case "depth":
        out.unsigned(depth - item.label.depth);
        break;
      case "index":
        out.unsigned(item.of.index);
        break;
      case "site":
        onSite(item.location);
    }
  }
  out.byte(0x0b);
  return slots.length;
}
