import {
  AffineMapValue,
  type Attribute,
  type AttributeKind,
  defineAttribute,
  defineEnumAttribute,
  type EnumAttribute,
  enumeration,
  IntegerAttr,
  i64,
  MemRefType,
  type Type,
  UnrankedMemRefType,
} from "@terrace-ir/ir-core";

/** An enumeration that ops spell as a bare word, and the generic form as `#gpu<name word>`. */
export function keywords<const Name extends string>(
  name: string,
  summary: string,
  cases: readonly Name[],
): EnumAttribute<Name> {
  return defineEnumAttribute(name, { summary, values: enumeration(cases), format: "$value" });
}

export const DIMENSIONS = ["x", "y", "z"] as const;
export type Dimension = (typeof DIMENSIONS)[number];
export const Dimension = keywords("gpu.dim", "An axis of the grid.", DIMENSIONS);

const SPACES = { global: 1, workgroup: 2, private: 3 };
export type AddressSpace = keyof typeof SPACES;
export const AddressSpace = defineEnumAttribute("gpu.address_space", {
  summary: "Who shares a buffer: the device, one workgroup or one invocation.",
  values: enumeration(SPACES),
});

/** The address space that an attribute names. The numbers 3 and 5 have the meaning that NVVM and ROCDL give them. */
function spaceNamedBy(attribute: Attribute | undefined): AddressSpace {
  if (attribute && AddressSpace.is(attribute)) return AddressSpace.decode(attribute);
  const number = attribute instanceof IntegerAttr ? attribute.value : 0n;
  return number === 3n ? "workgroup" : number === 5n ? "private" : "global";
}

/** The address space of a memref type. */
export function addressSpaceOf(type: Type): AddressSpace | undefined {
  return type instanceof MemRefType || type instanceof UnrankedMemRefType ? spaceNamedBy(type.memorySpace) : undefined;
}

const axes = enumeration([...DIMENSIONS, ...Array.from({ length: 10 }, (_, i) => `linear_dim_${i}`)]);

/** What a dimension of an `scf.forall` is spread over. */
export const forallMappings = [
  ...["block", "warpgroup", "warp", "thread", "lane"].map(
    (unit) => defineEnumAttribute(`gpu.${unit}`, { summary: `Maps a loop to ${unit}s.`, values: axes }).definition,
  ),
  defineEnumAttribute("gpu.memory_space", { summary: "Maps data to an address space.", values: enumeration(SPACES) })
    .definition,
];

const Bits: AttributeKind<bigint> = {
  summary: "64 bits",
  is: (attribute) => attribute instanceof IntegerAttr,
  decode: (attribute: IntegerAttr) => attribute.unsigned,
  encode: (bits) => IntegerAttr.get(i64, bits),
  syntax: { parse: (p) => BigInt.asUintN(64, p.bigint()), print: String },
};

export const MappingMask = defineAttribute("gpu.mask", {
  summary: "Selects the units that an `scf.forall` is mapped to.",
  parameters: { mask: Bits },
  format: "`<` $mask `>`",
});

export const PROCESSORS = ["block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential"] as const;
export type Processor = (typeof PROCESSORS)[number];

const BareMap: typeof AffineMapValue = {
  ...AffineMapValue,
  syntax: { parse: (p) => p.affineMap(), print: String },
};

export const LoopDimMap = defineAttribute("gpu.loop_dim_map", {
  summary: "Maps one dimension of an `scf.parallel` to an id.",
  parameters: { processor: enumeration(PROCESSORS), map: BareMap, bound: BareMap },
  format: "`<` struct(params) `>`",
});
