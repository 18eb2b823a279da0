import {
  ArrayAttr,
  type Attribute,
  ComplexType,
  defineAttribute,
  FloatAttr,
  FloatType,
  IntegerAttr,
  type Type,
} from "@terrace-ir/ir-core";

/** `#complex.number<:f32 1.0, 2.0>` */
export const NumberAttr = defineAttribute<{ readonly real: FloatAttr; readonly imag: FloatAttr }>("complex.number", {
  summary: "A complex number.",
  parse(p) {
    p.expect("<");
    p.expect(":");
    const type = p.type();
    if (!(type instanceof FloatType)) throw p.error(`the parts of a complex number must be floats, got ${type}`);
    const real = p.float(type);
    p.expect(",");
    const imag = p.float(type);
    p.expect(">");
    return { real, imag };
  },
  print: ({ real, imag }, p) =>
    `<:${p.type(real.type)} ${p.attribute(real, "always")}, ${p.attribute(imag, "always")}>`,
  typeOf: ({ real }) => ComplexType.get(real.type),
});

/** Whether an attribute lists the two parts of a complex number of `type`. */
export function isComplexConstant(value: Attribute, type: Type): value is ArrayAttr {
  const isPart = (part: Attribute): boolean =>
    (part instanceof FloatAttr || part instanceof IntegerAttr) && type === ComplexType.get(part.type);
  return value instanceof ArrayAttr && value.elements.length === 2 && value.elements.every(isPart);
}
