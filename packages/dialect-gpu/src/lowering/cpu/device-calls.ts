import { func, memref } from "@terrace-ir/dialect-std";
import {
  type Builder,
  CallGraph,
  type FunctionModel,
  findOp,
  type Operation,
  StringAttr,
  SymbolRefAttr,
  type SymbolTable,
  symbolName,
  symbolUses,
  type Value,
} from "@terrace-ir/ir-core";
import * as gpu from "../../ir/index.ts";
import { copyKernel } from "../copy-kernel.ts";

function needsWorkgroup(op: Operation): boolean {
  const isShared = [...op.operands, ...op.results].some(({ type }) => gpu.addressSpaceOf(type) === "workgroup");
  return isShared || (op.definition.dialect === "gpu" && !gpu.Printf.is(op));
}

/** The functions of one `gpu.module`, on their way into the host's module. */
export class DeviceModule {
  /** The functions that mean something only inside a workgroup, by name. They are copied into their callers. */
  private readonly bound = new Map<string, FunctionModel>();
  private readonly recursive = new Set<FunctionModel>();

  constructor(private readonly module: Operation) {
    for (const component of new CallGraph(module).components()) {
      const callees = component.flatMap((node) => node.calls.map(({ callee }) => callee));
      const isBound =
        callees.some(({ model }) => this.bound.has(model.name)) ||
        component.some(({ model }) => gpu.isKernel(model.operation) || findOp(model.operation, needsWorkgroup));
      for (const node of isBound ? component : []) {
        this.bound.set(node.model.name, node.model);
        if (callees.includes(node)) this.recursive.add(node.model);
      }
    }
  }

  get kernels(): FunctionModel[] {
    return [...this.bound.values()].filter(({ operation }) => gpu.isKernel(operation));
  }

  /** Moves all other symbols to the host, under names that are free there. Workgroup globals stay. */
  moveSharedSymbols(host: SymbolTable): void {
    const uses = symbolUses(this.module.regions[0]).filter(({ reference }) => reference.nested.length === 0);
    const names = new Map<string, string>();
    for (const op of this.module.regions[0].entry.operations) {
      const name = symbolName(op);
      const global = memref.Global.match(op);
      if (name === undefined || this.bound.has(name) || (global && gpu.addressSpaceOf(global.type) === "workgroup"))
        continue;
      const isExternal = func.Func.match(op)?.body.isEmpty;
      if (isExternal && func.Func.match(host.lookup(name))?.body.isEmpty) continue;
      op.setAttribute("sym_visibility", StringAttr.get("private"));
      if (!isExternal) op.setAttribute("sym_name", StringAttr.get(`${symbolName(this.module)}.${name}`));
      names.set(name, host.insert(op, this.module));
    }
    for (const { user, reference } of uses) {
      const name = names.get(reference.root);
      const attribute = user.attributes.find(({ value }) => value === reference);
      if (name && attribute) user.setAttribute(attribute.name, SymbolRefAttr.get(name));
    }
  }

  /** Builds a copy of a kernel with the functions that it needs inside it. `share` allocates workgroup memory. */
  instantiate(b: Builder, kernel: FunctionModel, args: readonly Value[], share: (buffer: Value) => Value): void {
    copyKernel(b, kernel, args, share, (call, name) => {
      const callee = this.bound.get(name);
      if (callee && this.recursive.has(callee))
        throw call.error("calls a recursive function that uses its workgroup, which the CPU cannot run");
      return callee;
    });
  }
}
