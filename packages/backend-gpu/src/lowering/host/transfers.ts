// Kernels take the host's memrefs, and the runtime keeps a copy of each on the device. It copies only what is out of
// date, so the host tells it of each use. Those calls stand outside all code that launches nothing:
//
//   use(write, %a)
//   affine.for ... { affine.store ..., %a }
//   scf.for ... {
//     launch(%a, %b)         copies %a the first time
//     launch(%b, %a)
//   }
//   use(read, %a)            copies %a back
//   affine.for ... { affine.load %a }
//   leave()                  before an export returns

import { expandMap } from "@terrace-ir/dialect-affine";
import * as affine from "@terrace-ir/dialect-affine/affine";
import { func, memref, scf } from "@terrace-ir/dialect-std";
import {
  type Block,
  Builder,
  CallGraph,
  cloneOp,
  LoopLike,
  MemRefType,
  type Operation,
  type OpView,
  ReturnLike,
  StringAttr,
  SymbolRefAttr,
  SymbolTable,
  symbolUses,
  symbolVisibility,
  type Value,
} from "@terrace-ir/ir-core";
import { HostUses, strongest } from "../../analysis/host-uses.ts";
import { Sharing } from "../../analysis/sharing.ts";
import * as device from "../../ir/device.ts";
import type { Use } from "../../runtime/protocol.ts";
import { announce, callDevice, callLaunch, deviceFunctions, EVERYTHING, spanOf } from "./calls.ts";

/** Gives the module's own callers a private copy of each public function, so that only a call from outside ends in one. */
function separateExports(root: Operation): void {
  const table = new SymbolTable(root);
  const copies = new Map<string, string>();
  const isCopied = new Set<Operation>();
  for (const { reference } of symbolUses(root.regions[0])) {
    const target = func.Func.match(table.lookup(reference.root));
    if (
      !target ||
      target.body.isEmpty ||
      symbolVisibility(target.operation) !== "public" ||
      isCopied.has(target.operation)
    )
      continue;
    isCopied.add(target.operation);
    const copy = cloneOp(target.operation);
    copy.setAttribute("sym_visibility", StringAttr.get("private"));
    copies.set(target.sym_name, table.insert(copy, target.operation));
  }
  for (const { user, reference } of copies.size > 0 ? symbolUses(root.regions[0]) : []) {
    const [name, attribute] = [copies.get(reference.root), user.attributes.find(({ value }) => value === reference)];
    if (name && attribute) user.setAttribute(attribute.name, SymbolRefAttr.get(name));
  }
}

/** The one element that an op accesses. */
function elementOf(b: Builder, op: Operation): readonly Value[] | undefined {
  const access = affine.Load.is(op) || affine.Store.is(op) ? affine.MemoryAccess.match(op) : undefined;
  return access ? expandMap(b, access.subscripts) : (memref.Load.match(op) ?? memref.Store.match(op))?.indices;
}

class TransferPlacer {
  constructor(
    private readonly sharing: Sharing,
    private readonly uses: HostUses,
  ) {}

  /** `repeats` says that the block may run again and again, with launches in between. */
  place(block: Block, repeats: boolean): void {
    /** What the runtime has been told since the last launch. */
    const told = new Map<Value | undefined | "wait", Use>();
    for (const op of block.operations) {
      const launch = device.Launch.match(op);
      if (launch) this.launch(launch);
      else if (this.uses.launches(op) || scf.If.is(op)) {
        const isLoop = LoopLike.match(op) !== undefined;
        for (const { blocks } of op.regions)
          for (const inner of blocks) this.place(inner, repeats || isLoop || !inner.isEntry);
      } else if (!this.manage(op)) {
        this.announceUses(op, told, repeats);
        continue;
      }
      told.clear();
    }
  }

  private launch(launch: OpView<typeof device.Launch>): void {
    const { operation, buffers } = launch;
    const b = Builder.before(operation);
    const spans = buffers.map((buffer) => spanOf(b, buffer));
    const after = Builder.after(operation);
    for (const [i, buffer] of buffers.entries())
      if (!this.sharing.isTracked(buffer)) announce(after, operation, "release", spans[i]);
    callLaunch(launch, spans);
  }

  /** Handles the ops that begin, end and copy whole buffers. */
  private manage(op: Operation): boolean {
    const isKept = (buffer: Value): boolean => this.sharing.isShared(buffer) && this.sharing.isTracked(buffer);
    const isDense = (buffer: Value): boolean => buffer.is(MemRefType) && memref.isContiguous(buffer.type);
    const [made, ended, copy] = [
      memref.Alloc.match(op)?.memref,
      memref.Dealloc.match(op)?.memref,
      memref.Copy.match(op),
    ];
    const b = made ? Builder.after(op) : Builder.before(op);
    if (made && isKept(made)) announce(b, op, "allocate", spanOf(b, made));
    else if (ended && isKept(ended)) announce(b, op, "free", spanOf(b, ended));
    else if (copy && op.operands.every((buffer) => isKept(buffer) && isDense(buffer))) {
      callDevice(b, op, deviceFunctions.copy, [...spanOf(b, copy.source), ...spanOf(b, copy.target)]);
      op.erase();
    } else return false;
    return true;
  }

  private announceUses(op: Operation, told: Map<Value | undefined | "wait", Use>, repeats: boolean): void {
    const b = Builder.before(op);
    const { uses, callsOut } = this.uses.footprint(op);
    if (callsOut && !told.has("wait")) {
      callDevice(b, op, deviceFunctions.wait, []);
      told.set("wait", "read");
    }
    for (const [buffer, use] of uses) {
      const earlier = told.get(buffer);
      if (earlier && strongest(earlier, use) === earlier) continue;
      const element = repeats && buffer?.is(MemRefType) && buffer.type.strided ? elementOf(b, op) : undefined;
      announce(b, op, use, buffer ? spanOf(b, buffer, element) : EVERYTHING);
      if (!element) told.set(buffer, use);
    }
  }
}

/** Turns each `device.launch` into a call of the runtime, and keeps the host's and the device's memory coherent. */
export function placeTransfers(root: Operation): void {
  separateExports(root);
  const graph = new CallGraph(root);
  const sharing = new Sharing(graph);
  const uses = new HostUses(graph, sharing);
  const placer = new TransferPlacer(sharing, uses);
  for (const { model, escapes } of graph.functions) {
    const { operation, body } = model;
    if (!escapes && !uses.launches(operation)) continue;
    for (const block of body.blocks) placer.place(block, !block.isEntry);
    if (symbolVisibility(operation) === "private") continue;
    for (const { terminator } of body.blocks.filter((block) => block.terminator.hasTrait(ReturnLike))) {
      const b = Builder.before(terminator);
      for (const result of terminator.operands.filter(memref.isMemRef))
        announce(b, terminator, "read", spanOf(b, result));
      callDevice(b, terminator, deviceFunctions.leave, []);
    }
  }
}
