// A procedure as a value is a number. A call of one goes to a function that picks among the procedures whose address is
// taken and whose signature fits. So it needs no trampoline for the variables of a host.
//
// An array, a string or a derived type is returned in memory that the caller passes first.

import { arith, cf, func, llvm, scf } from "@terrace-ir/dialect-std";
import { hostFunctions } from "@terrace-ir/dialect-std/abi";
import {
  Builder,
  type ConversionPattern,
  type Converter,
  collect,
  conversion,
  FunctionType,
  i1,
  i32,
  i64,
  type Operation,
  type OpView,
  type Type,
  TypeAttr,
  typesOf,
  type Value,
} from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";
import { frameSlot } from "./boxes.ts";
import { bytesOf, isAggregate, partTypes } from "./layout.ts";
import type { Memory } from "./memory.ts";
import { callFortranRuntime, isFortranRuntime } from "./runtime-calls.ts";
import { zeroOf } from "./values.ts";

function returnsInMemory(results: readonly Type[]): boolean {
  return results.length === 1 && isAggregate(results[0]);
}

export function loweredSignature({ inputs, results }: FunctionType): FunctionType {
  const parts = inputs.flatMap(partTypes);
  return returnsInMemory(results)
    ? FunctionType.get([llvm.ptr, ...parts], [])
    : FunctionType.get(parts, results.flatMap(partTypes));
}

interface Procedure {
  readonly name: string;
  readonly type: FunctionType;
  readonly isDefined: boolean;
}

export class Procedures {
  private readonly all = new Map<string, Procedure>();
  /** The procedures that are values somewhere, and their numbers. */
  private readonly numbers = new Map<string, number>();
  private readonly hosted = new Set<string | undefined>();
  private readonly dispatchers = new Map<FunctionType, string>();

  constructor(
    private readonly module: Operation,
    private readonly memory: Memory,
  ) {
    for (const { operation, sym_name: name, function_type, body } of collect(module, func.Func)) {
      this.all.set(name, { name, type: loweredSignature(function_type), isDefined: !body.isEmpty });
      if (body.isEmpty && isFortranRuntime(name)) operation.erase();
    }
    for (const { func: value, host } of collect(module, fir.EmboxProc))
      if (host) this.hosted.add(fir.AddrOf.producing(value)?.symbol);
  }

  private value(b: Builder, name: string): Value {
    const number = this.numbers.get(name) ?? this.numbers.size + 1;
    this.numbers.set(name, number);
    return arith.constant(b, i64, number);
  }

  /** Calls a procedure by its name or its value. */
  private call(
    b: Builder,
    c: Converter,
    op: Operation,
    callee: string | Value,
    args: readonly Value[],
  ): (readonly Value[])[] {
    const type = loweredSignature(FunctionType.get(typesOf(args), op.resultTypes));
    const saved = op.results[0]?.users.map((user) => fir.SaveResult.match(user)).find(Boolean);
    const result = returnsInMemory(op.resultTypes)
      ? [saved ? c.one(saved.memref) : frameSlot(b, op, bytesOf(op.resultTypes[0]))]
      : [];
    const operands = [...result, ...c.flat(args)];
    let parts: readonly Value[];
    if (typeof callee !== "string") {
      const name = this.dispatchers.get(type) ?? `terrace_fortran_call_${this.dispatchers.size}`;
      this.dispatchers.set(type, name);
      parts = func.call(b, name, [callee, ...operands], type.results);
    } else if (!this.all.get(callee)?.isDefined && isFortranRuntime(callee)) {
      parts = callFortranRuntime(b, op, callee, operands, this.memory.boxes.types);
    } else {
      const declared = this.all.get(callee);
      if (declared?.type !== type)
        throw op.error(
          declared ? `passes other types than @${callee} takes` : `calls @${callee}, which is not declared`,
        );
      if (!declared.isDefined && !op.context.facet(hostFunctions).some(({ name }) => name === callee)) {
        throw op.error(`calls @${callee}, which is neither defined in this file nor part of Terrace's Fortran runtime`);
      }
      parts = func.call(b, callee, operands, type.results);
    }
    return result.length > 0 ? [result] : c.group(op.resultTypes, parts);
  }

  private convertFunction(c: Converter, { operation, function_type, body }: OpView<typeof func.Func>): void {
    for (const name of ["arg_attrs", "res_attrs"]) operation.setAttribute(name, undefined);
    operation.setAttribute("function_type", TypeAttr.get(loweredSignature(function_type)));
    if (body.isEmpty) return;
    c.convertArguments(body.entry);
    if (!returnsInMemory(function_type.results)) return;
    const address = body.entry.insertArgument(0, llvm.ptr, operation.location);
    for (const { operation: exit } of collect(body, func.Return)) {
      const [result, b] = [exit.operand(0), Builder.before(exit)];
      exit.setOperands([]);
      let variable: Value | undefined = fir.Load.producing(result)?.memref;
      while (variable?.definingOp && (fir.Convert.is(variable.definingOp) || fir.Declare.is(variable.definingOp)))
        variable = variable.definingOp.operand(0);
      const local = variable?.definingOp;
      if (local && fir.Alloca.is(local))
        local.replaceWith([c.join(Builder.before(local), local.results[0].type, address)]);
      else if (!variable || c.one(variable) !== address) fir.store(b, result, c.join(b, fir.ref(result.type), address));
      if (!result.isUsed) result.definingOp?.erase();
    }
  }

  get patterns(): ConversionPattern[] {
    const { types } = this.memory.boxes;
    return [
      conversion(func.Func, (view, _, c) => {
        this.convertFunction(c, view);
        return true;
      }),
      conversion(fir.AddrOf, ({ symbol, resTy }, b) =>
        resTy.type instanceof FunctionType ? this.value(b, symbol) : llvm.addressOf(b, symbol),
      ),
      conversion(fir.EmboxProc, ({ func: procedure, host }, b, c) =>
        host
          ? arith.ori(b, c.one(procedure), arith.shli(b, llvm.ptrtoint(b, c.one(host)), arith.constant(b, i64, 32)))
          : c.one(procedure),
      ),
      conversion(fir.Call, ({ operation, callee, args }, b, c) =>
        callee === undefined
          ? this.call(b, c, operation, c.one(args[0]), args.slice(1))
          : this.call(b, c, operation, callee, args),
      ),
      conversion(fir.Dispatch, ({ operation, object, method, args }, b, c) => {
        const { type } = this.memory.boxes.of(b, c, object);
        const callee = types
          .bindings(fir.scalarOf(object.type), method)
          .reduce(
            (others, { code, procedure }) =>
              arith.select(
                b,
                arith.cmpi(b, "eq", type, arith.constant(b, i32, code)),
                this.value(b, procedure),
                others,
              ),
            arith.constant(b, i64, 0),
          );
        return this.call(b, c, operation, callee, args);
      }),
    ];
  }

  /** Defines the functions that calls of procedure values go to, once all procedures have their numbers. */
  emitDispatchers(): void {
    const end = new Builder(this.module.context, this.module.location).atEnd(this.module.regions[0].entry);
    for (const [{ inputs, results }, name] of this.dispatchers) {
      func.define(
        end,
        { name, type: FunctionType.get([i64, ...inputs], results), visibility: "private" },
        (b, [value, ...args]) => {
          const number = arith.trunci(b, value, i32);
          const host = llvm.inttoptr(b, arith.shrui(b, value, arith.constant(b, i64, 32)));
          let isFound = arith.constant(b, i1, 0);
          let answers: readonly Value[] = results.map((type) => zeroOf(b, type));
          for (const [callee, own] of this.numbers) {
            const [procedure, operands] = [this.all.get(callee), this.hosted.has(callee) ? [...args, host] : args];
            if (!procedure?.isDefined || procedure.type !== FunctionType.get(typesOf(operands), results)) continue;
            const isIt = arith.cmpi(b, "eq", number, arith.constant(b, i32, own));
            const others = answers;
            answers = scf.ifThen(
              b,
              isIt,
              (b) => func.call(b, callee, operands, results),
              () => others,
            );
            isFound = arith.ori(b, isFound, isIt);
          }
          cf.assert(
            b,
            isFound,
            "a procedure is called that is not associated, not defined in this file, or takes other arguments",
          );
          return answers;
        },
      );
    }
  }
}
