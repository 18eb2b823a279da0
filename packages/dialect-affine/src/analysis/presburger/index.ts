export { Budget } from "./budget.ts";
export {
  addForms,
  coefficientOf,
  combineForms,
  constantForm,
  constantOfForm,
  formKey,
  hasOverflowed,
  type LinearForm,
  scaleForm,
  subtractForms,
  variableForm,
} from "./linear-form.ts";
export type { Emptiness } from "./omega.ts";
export { type Bound, type Interval, Polyhedron } from "./polyhedron.ts";
