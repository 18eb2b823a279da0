export { IndexMath } from "./index-math.ts";
export { foldIndex, indexValue, mixedSizes, staticIndex, verifyDynamicSizes, verifyIndices } from "./indices.ts";
export {
  collapsedShape,
  composeReassociations,
  type Reassociation,
  ReassociationValue,
  undoneReshape,
  verifyOutputShape,
  verifyReassociation,
} from "./reassociation.ts";
export {
  foldSlice,
  keptDimensions,
  type Slice,
  type SliceFields,
  sliceDeclaration,
  sliceFields,
  sliceOf,
  sliceOverrun,
  staticSlice,
  verifySlice,
} from "./slices.ts";
