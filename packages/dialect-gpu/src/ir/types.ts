import { defineType, f16, f32, f64, IntegerType, quote, TerraceError, type Type } from "@terrace-ir/ir-core";

export const AsyncToken = defineType("gpu.async.token", { summary: "Stands for the end of an asynchronous op." });
export const DenseHandle = defineType("gpu.sparse.dntensor_handle", {
  summary: "A dense tensor of the sparse library.",
});
export const SparseHandle = defineType("gpu.sparse.spmat_handle", { summary: "A matrix of the sparse library." });
export const ProductHandle = defineType("gpu.sparse.spgemmop_handle", { summary: "A sparse product in progress." });

export interface Fragment {
  readonly shape: readonly number[];
  readonly elementType: Type;
  /** Its place in `A * B + C`: "AOp", "BOp" or "COp". */
  readonly operand: string;
}

function isFragmentElement(type: Type): boolean {
  if (type instanceof IntegerType) return type.width === 32 || (type.width === 8 && type.signedness !== "signless");
  return type === f16 || type === f32 || type === f64;
}

export const MmaMatrix = defineType<Fragment>("gpu.mma_matrix", {
  summary: "A matrix fragment that the lanes of a subgroup hold together.",
  parse: (p) =>
    p.enclosed("<", ">", () => {
      const [shape, elementType] = [p.dimensions(), p.type()];
      p.expect(",");
      return { shape, elementType, operand: p.string() };
    }),
  print: ({ shape, elementType, operand }, p) => `<${shape.join("x")}x${p.type(elementType)}, ${quote(operand)}>`,
  verify({ shape, elementType, operand }) {
    if (shape.length !== 2 || !shape.every((size) => size >= 0))
      throw new TerraceError("a matrix fragment has two static sizes");
    if (!/^[ABC]Op$/.test(operand))
      throw new TerraceError(`a matrix fragment is "AOp", "BOp" or "COp", not ${quote(operand)}`);
    if (!isFragmentElement(elementType)) {
      throw new TerraceError(`a matrix fragment holds si8, ui8, i32, f16, f32 or f64, not ${elementType}`);
    }
  },
});
