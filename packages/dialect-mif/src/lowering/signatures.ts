import * as fir from "@terrace-ir/dialect-fir/fir";
import { DYNAMIC, FunctionType, i32, i64, noneType, type Type } from "@terrace-ir/ir-core";

/** The type of each of PRIF's dummy arguments, as Flang 22 passes it. */
const PARAMETERS = {
  a: fir.box(noneType),
  errmsg: fir.box(fir.char()),
  errmsg_alloc: fir.box(fir.char()),
  image_index: fir.ref(i32),
  image_set: fir.box(fir.array([DYNAMIC], i32)),
  level: fir.ref(i32),
  new_index: fir.ref(i32),
  num_images: fir.ref(i32),
  result_image: fir.ref(i32),
  source_image: fir.ref(i32),
  stat: fir.ref(i32),
  team: fir.box(noneType),
  team_number: fir.ref(i64),
} as const;

export type Parameter = keyof typeof PARAMETERS;

const STATUS = ["stat", "errmsg", "errmsg_alloc"] as const;
const REDUCTION = ["a", "result_image", ...STATUS] as const;

/** The dummy arguments of each procedure of the module `prif`, whose names all start with `prif_`. */
export const SIGNATURES = {
  init: ["stat"],
  this_image_no_coarray: ["team", "image_index"],
  num_images: ["num_images"],
  num_images_with_team: ["team", "num_images"],
  num_images_with_team_number: ["team_number", "num_images"],
  sync_all: STATUS,
  sync_images: ["image_set", ...STATUS],
  sync_memory: STATUS,
  sync_team: ["team", ...STATUS],
  co_broadcast: ["a", "source_image", ...STATUS],
  co_sum: REDUCTION,
  co_min: REDUCTION,
  co_max: REDUCTION,
  co_min_character: REDUCTION,
  co_max_character: REDUCTION,
  form_team: ["team_number", "team", "new_index", ...STATUS],
  change_team: ["team", ...STATUS],
  end_team: STATUS,
  get_team: ["level", "team"],
  team_number: ["team", "team_number"],
} as const satisfies Record<string, readonly Parameter[]>;

export type Procedure = keyof typeof SIGNATURES;

export function parameterType(parameter: Parameter): Type {
  return PARAMETERS[parameter];
}

export function procedureType(procedure: Procedure): FunctionType {
  return FunctionType.get(SIGNATURES[procedure].map(parameterType), []);
}

const PREFIX = "_QMprifPprif_";

/** The symbol that Flang gives a procedure. */
export function mangle(procedure: Procedure): string {
  return PREFIX + procedure;
}

function isProcedure(name: string): name is Procedure {
  return Object.hasOwn(SIGNATURES, name);
}

export function demangle(symbol: string | undefined): Procedure | undefined {
  const name = symbol?.startsWith(PREFIX) ? symbol.slice(PREFIX.length) : "";
  return isProcedure(name) ? name : undefined;
}
