export { IndexMath } from "./index-math.ts";
export { foldIndex, indexValue, mixedSizes, staticIndex, verifyDynamicSizes, verifyIndices } from "./indices.ts";
export {
  collapsedShape,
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
  verifySlice,
} from "./slices.ts";
