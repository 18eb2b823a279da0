import { type Location, unknownLocation } from "@terrace-ir/ir-core";
import { type Code, site, UNREACHABLE } from "../binary/code.ts";
import { i32 } from "../binary/instructions.ts";
import type { WasmGlobal, WasmModule } from "../binary/module.ts";
import { SUPPORT } from "../runtime/memory-map.ts";

/** The traps that have a message. A module needs no import for them: it sets globals and runs `unreachable`. */
export class Checks {
  readonly messages = new Map<string, number>();
  private readonly failed: WasmGlobal;
  private readonly values: readonly WasmGlobal[];

  constructor(module: WasmModule) {
    const exported = (name: string, type: "i32" | "i64"): WasmGlobal => {
      const global = module.global(type);
      module.exports.set(name, global);
      return global;
    };
    this.failed = exported(SUPPORT.check, "i32");
    this.values = SUPPORT.checkValues.map((name) => exported(name, "i64"));
  }

  /** `{0}` and `{1}` in the message stand for the values. Without a location, the trap takes that of the caller. */
  fail(message: string, values: readonly Code[] = [], location: Location = unknownLocation): Code {
    const index = this.messages.get(message) ?? this.messages.size;
    this.messages.set(message, index);
    const stores = values.map((value, i) => this.values[i].set(value));
    return [stores, this.failed.set(i32.const(index + 1)), site(location), UNREACHABLE];
  }
}
