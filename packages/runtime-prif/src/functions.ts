import type { HostFunction, HostRuntime, RuntimeModule } from "@terrace-ir/dialect-std/abi";
import {
  bf16,
  FunctionType,
  f16,
  f32,
  f64,
  IntegerType,
  i8,
  i16,
  i32,
  i64,
  MemRefType,
  type Type,
  UnrankedMemRefType,
} from "@terrace-ir/ir-core";
import { CHARACTER_UNITS, ELEMENTS, type Element, OPERATORS } from "./runtime/elements.ts";

const module: RuntimeModule<HostRuntime> = {
  load: () => import("./runtime/host-runtime.ts"),
  url: () => import.meta.resolve("#runtime"),
};

function query(name: string, inputs: readonly Type[], results: readonly Type[]): HostFunction {
  return { name: `prif_${name}`, type: FunctionType.get(inputs, results), module, mode: "caller-only" };
}

/** On an error, the first form ends all images. The second returns a status, as with `stat=`. */
function statement(name: string, ...inputs: Type[]): HostFunction[] {
  return [query(name, inputs, []), query(`${name}_stat`, inputs, [i32])];
}

/** The second form takes the only image that gets the result. */
function reduction(name: string, buffer: Type): HostFunction[] {
  return [...statement(name, buffer), ...statement(`${name}_to`, buffer, i32)];
}

function declareAll(): HostFunction[] {
  const [ui8, ui16, ui32, ui64] = [8, 16, 32, 64].map((width) => IntegerType.get(width, "unsigned"));
  const types: Record<Element, Type> = { i8, i16, i32, i64, ui8, ui16, ui32, ui64, f16, bf16, f32, f64 };
  const buffer = (element: Element): Type => UnrankedMemRefType.get(types[element]);
  const [team, teamVariable] = [i64, MemRefType.get([], i64)];
  return [
    query("this_image", [], [i32]),
    query("this_image_with_team", [team], [i32]),
    query("num_images", [], [i32]),
    query("num_images_with_team", [team], [i32]),
    query("num_images_with_team_number", [i64], [i32]),
    query("team_number", [], [i64]),
    query("team_number_with_team", [team], [i64]),
    query("get_team", [i32], [team]),
    query("errmsg_length", [], [i32]),
    query("errmsg", [buffer("i8")], []),
    statement("sync_all"),
    statement("sync_memory"),
    statement("sync_images", buffer("i32")),
    statement("sync_images_all"),
    statement("sync_team", team),
    statement("form_team", i64, teamVariable),
    statement("form_team_with_index", i64, teamVariable, i32),
    statement("change_team", team),
    statement("end_team"),
    ELEMENTS.flatMap((element) => [
      ...statement(`co_broadcast_${element}`, buffer(element), i32),
      ...OPERATORS.flatMap((operator) => reduction(`co_${operator}_${element}`, buffer(element))),
    ]),
    CHARACTER_UNITS.flatMap((unit) =>
      ["min", "max"].flatMap((operator) => reduction(`co_${operator}_character_${unit}`, buffer(unit))),
    ),
  ].flat();
}

/** PRIF's procedures, on scalars and memrefs. */
export const prifFunctions: readonly HostFunction[] = declareAll();
