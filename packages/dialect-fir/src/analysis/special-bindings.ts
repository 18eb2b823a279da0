// Flang's runtime calls back into a program for final procedures, defined assignment of components and defined I/O.
// Terrace's cannot, so a program that needs one is refused.

import { arith } from "@terrace-ir/dialect-std";
import { collect, type Operation, StringAttr, type Type } from "@terrace-ir/ir-core";
import * as fir from "../ir/index.ts";

/** Flang's numbers for the roles of special bindings, and the functions of the runtime that would call them. */
const FEATURES = [
  {
    name: "the defined assignment of a component",
    roles: [1, 2],
    calls: /^_FortranAAssign(Polymorphic)?$/,
    inComponents: true,
  },
  { name: "defined input or output", roles: [3, 6], calls: /^_FortranAio\w+DerivedType$/, inComponents: false },
  {
    name: "a final procedure",
    roles: [7, Infinity],
    calls: /^_FortranA(Destroy|Finalize|Assign(Polymorphic)?|MoveAlloc|\w+Deallocate\w*)$/,
    inComponents: false,
  },
] as const;

function nameOf(type: Type): string {
  return fir.RecordType.is(type) ? type.parameters.name : "";
}

/** The roles of each type's special bindings. Those of the type `_QMmTt` are in the global `_QMmE.s.t`. */
function rolesByType(module: Operation): Map<string, number[]> {
  const tables = collect(module, fir.Global).filter(({ sym_name }) => sym_name.includes("E.s."));
  return new Map(
    tables.map(({ sym_name, region }) => [
      sym_name.replace("E.s.", "T"),
      collect(region, fir.InsertValue).flatMap(({ coor, val }) =>
        coor[0] === StringAttr.get("which") ? Number(arith.constantInteger(val)) : [],
      ),
    ]),
  );
}

export function refuseSpecialBindings(module: Operation): void {
  const roles = rolesByType(module);
  if (roles.size === 0) return;
  const infos = collect(module, fir.TypeInfo);
  /** What lies in a variable of a type: itself, or an extension if it is polymorphic. */
  const dynamicTypes = (held: Type): Type[] => {
    const isClass = fir.ClassType.is(fir.AnyReference.is(held) ? held.parameters.elementType : held);
    const types = new Set(
      infos.filter(({ type }) => nameOf(type) === nameOf(fir.scalarOf(held))).map(({ type }) => type),
    );
    for (const type of isClass ? types : [])
      for (const info of infos) if (info.parent_type && nameOf(info.parent_type) === nameOf(type)) types.add(info.type);
    return [...types];
  };
  const componentsOf = (types: readonly Type[]): Type[] => {
    const inner = (type: Type): Type[] =>
      fir.membersOf(type).flatMap((member) => (fir.isPointer(member) ? [] : dynamicTypes(member)));
    const found = new Set(types.flatMap(inner));
    for (const type of found) for (const each of inner(type)) found.add(each);
    return [...found];
  };
  for (const { operation, callee = "", args } of collect(module, fir.Call)) {
    for (const {
      name,
      roles: [least, most],
      inComponents,
    } of FEATURES.filter(({ calls }) => calls.test(callee))) {
      const own = args.flatMap((arg) => dynamicTypes((fir.Convert.producing(arg)?.value ?? arg).type));
      const reached = [...(inComponents ? [] : own), ...componentsOf(own)];
      const culprit = reached
        .map(nameOf)
        .find((type) => roles.get(type)?.some((role) => role >= least && role <= most));
      if (culprit)
        throw operation.error(`needs ${name} of the type '${culprit.replace(/.*T/, "")}', which is not supported`);
    }
  }
}
