/**
 * Sets of integer points given by linear constraints.
 *
 * @module
 */
export {
  addForms,
  type Bound,
  Budget,
  constantForm,
  type Emptiness,
  type Interval,
  type LinearForm,
  Polyhedron,
  scaleForm,
  subtractForms,
  variableForm,
} from "./analysis/presburger/index.ts";
