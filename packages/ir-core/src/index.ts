export { AffineMapAttr, IntegerSetAttr } from "./builtin/affine-attributes.ts";
export {
  AffineBinary,
  type AffineBinaryKind,
  AffineConstant,
  type AffineExpr,
  type AffineOperand,
  AffineVariable,
  affineBinary,
  affineConstant,
  affineDim,
  affineSymbol,
} from "./builtin/affine-expr.ts";
export { type AffineConstraint, AffineMap, affineDims, affineSymbols, IntegerSet } from "./builtin/affine-map.ts";
export { Attribute, type NamedAttribute, type TypedAttribute, type TypeElision } from "./builtin/attribute.ts";
export {
  ArrayAttr,
  DictionaryAttr,
  DistinctAttr,
  FloatAttr,
  IntegerAttr,
  OpaqueAttr,
  StringAttr,
  SymbolRefAttr,
  TypeAttr,
  UnitAttr,
} from "./builtin/attributes.ts";
export { ElementStorage, type ScalarAttr } from "./builtin/element-storage.ts";
export {
  DenseArrayAttr,
  DenseElementsAttr,
  DenseResourceAttr,
  DenseStringElementsAttr,
  type ElementsAttr,
  isElementsAttr,
  type Resource,
  SparseElementsAttr,
  toDenseElements,
} from "./builtin/elements.ts";
export { type DecodedFloat, FloatFormat, type FloatName } from "./builtin/float-format.ts";
export { ceilDiv, floorDiv, gcd } from "./builtin/integer-math.ts";
export {
  addSizes,
  contiguousStrides,
  DYNAMIC,
  multiplySizes,
  StridedLayoutAttr,
  type Strides,
  sizeText,
} from "./builtin/layout.ts";
export { LocationAttr } from "./builtin/location-attribute.ts";
export { Module, UnrealizedConversionCast } from "./builtin/ops.ts";
export {
  elementTypeOf,
  haveCompatibleShapes,
  isMemRefElement,
  type MemRefLayout,
  MemRefType,
  RankedType,
  ShapedType,
  shapedLike,
  TensorType,
  UnrankedMemRefType,
  UnrankedTensorType,
  VectorType,
} from "./builtin/shaped-types.ts";
export { sameItems, Type } from "./builtin/type.ts";
export {
  bf16,
  ComplexType,
  FloatType,
  FunctionType,
  f16,
  f32,
  f64,
  IndexType,
  type IntegerOrIndexType,
  IntegerType,
  i1,
  i8,
  i16,
  i32,
  i64,
  indexType,
  isIntegerOrIndex,
  isScalar,
  NoneType,
  noneType,
  OpaqueType,
  type ScalarType,
  type Signedness,
  TupleType,
} from "./builtin/types.ts";
export {
  applyConversion,
  type Conversion,
  type ConversionPattern,
  type Converted,
  conversion,
  SharedConversions,
} from "./conversion/convert.ts";
export { Converter, type Parts, type TypeRule } from "./conversion/converter.ts";
export { flattenOp } from "./conversion/structural.ts";
export { CallGraph, type CallGraphNode, type CallSite } from "./dataflow/call-graph.ts";
export { stronglyConnected } from "./dataflow/components.ts";
export type { FlowEdge } from "./dataflow/flow-graph.ts";
export { ForwardAnalysis, type Lattice } from "./dataflow/forward.ts";
export { InfersRanges, IntegerRange, type RangeModel } from "./dataflow/integer-range.ts";
export { liveValues } from "./dataflow/liveness.ts";
export { integerRanges } from "./dataflow/ranges.ts";
export {
  AffineMapValue,
  AnyAttribute,
  AnyDictionary,
  AnyElements,
  AnySymbolRef,
  AnyTypedAttribute,
  type AttributeKind,
  arrayOf,
  attributeKind,
  Bool,
  confined,
  DenseBoolArray,
  DenseI32Array,
  DenseI64Array,
  denseArrayKind,
  F32,
  F64,
  Flag,
  FlatSymbolRef,
  FunctionTypeValue,
  I32,
  I64,
  IndexValue,
  IntegerSetValue,
  integerKind,
  parseValue,
  printValue,
  Size,
  SymbolName,
  Text,
  TypeValue,
  typeKind,
  type ValueSyntax,
} from "./define/attribute-kinds.ts";
export {
  type Contribution,
  type Dialect,
  defineDialect,
  defineExtension,
  defineFacet,
  type Extension,
  type Facet,
  type Provision,
} from "./define/dialect.ts";
export { DialectAttribute, DialectType } from "./define/dialect-type.ts";
export { enumeration, type FlagSetOptions, flagSet } from "./define/enumerations.ts";
export {
  type AttributeFields,
  type Defaulted,
  type FieldsOf,
  type FieldValue,
  type Given,
  impliedDefault,
  type Optional,
  optional,
  type RegionFields,
  type RegionShape,
  type SuccessorFields,
  type ValueFields,
  type Variadic,
  type ViewOf,
  variadic,
  withDefault,
} from "./define/fields.ts";
export {
  type Attachment,
  defineInterface,
  type Implement,
  type Implementation,
  OpInterface,
} from "./define/interface.ts";
export {
  type AnyOpDefinition,
  defineOp,
  type OpBehaviour,
  OpDefinition,
  type OpFields,
  type OpMatcher,
  type OpSpec,
  type OpView,
} from "./define/op.ts";
export {
  AttributeDefinition,
  type AttributeSpecification,
  defineAttribute,
  defineEnumAttribute,
  defineType,
  type EnumAttribute,
  type ParametricSpec,
  TypeDefinition,
  type TypeSpecification,
} from "./define/parametric.ts";
export { defineTrait, type Trait } from "./define/trait.ts";
export {
  AffineScope,
  AllocatesOnStack,
  AllocationScope,
  AltersBody,
  AlwaysSpeculatable,
  Commutative,
  ConstantLike,
  Elementwise,
  GraphRegions,
  hasParent,
  IsolatedFromAbove,
  KeepsConstants,
  NoMemoryEffects,
  NoRegionArguments,
  NoTerminator,
  Pure,
  RecursiveEffects,
  RecursivelySpeculatable,
  ReturnLike,
  Terminator,
} from "./define/traits.ts";
export {
  AnyComplex,
  AnyFloat,
  AnyInteger,
  AnyMemRef,
  AnyRanked,
  AnyShaped,
  AnySignlessInteger,
  AnySignlessIntegerOrIndex,
  AnyTensor,
  AnyType,
  AnyUnrankedMemRef,
  AnyUnrankedTensor,
  AnyVector,
  accepts,
  anyOf,
  containerOf,
  derivedType,
  scalarOrContainer,
  type TypeConstraint,
  type TypeOf,
  type TypeSpec,
  type TypeVariable,
  typeConstraint,
  typeVariable,
  where,
} from "./define/type-constraints.ts";
export { count, type Diagnostic, formatDiagnostic, type Severity, TerraceError } from "./diagnostics/diagnostic.ts";
export { SourceFile } from "./diagnostics/source-file.ts";
export { didYouMean } from "./diagnostics/suggestion.ts";
export type { Directive } from "./format/op-format.ts";
export { type Call, CallLike, FunctionLike, type FunctionModel } from "./interfaces/calls.ts";
export {
  type Branch,
  BranchLike,
  Jumps,
  type Loop,
  LoopLike,
  RegionBranchLike,
  type RegionEdge,
} from "./interfaces/control-flow.ts";
export {
  allocates,
  ConditionallySpeculatable,
  type Effect,
  effectsOf,
  everyEffect,
  frees,
  isDead,
  isEffectFree,
  isPure,
  isRemovable,
  isSpeculatable,
  ownEffects,
  reads,
  ViewLike,
  writes,
} from "./interfaces/effects.ts";
export { Promotable, type Slot, SlotAccess, type SlotAccessModel } from "./interfaces/slots.ts";
export { Block } from "./ir/block.ts";
export { Builder } from "./ir/builder.ts";
export { cloneOp, cloneRegion, Mapping } from "./ir/clone.ts";
export { Context, type ContextOptions, type Listener } from "./ir/context.ts";
export { Dominance, DominatorTree, reversePostOrder } from "./ir/dominance.ts";
export {
  type FileLocation,
  type Location,
  resolveLocation,
  type SourcePosition,
  unknownLocation,
} from "./ir/location.ts";
export { Operation, type OperationParts } from "./ir/operation.ts";
export { Region } from "./ir/region.ts";
export {
  DefinesSymbol,
  SymbolScope,
  SymbolTable,
  SymbolTables,
  type SymbolUse,
  symbolName,
  symbolUses,
  symbolVisibility,
  type Visibility,
} from "./ir/symbols.ts";
export { type TypeClass, typesOf, Use, Value } from "./ir/value.ts";
export { verify } from "./ir/verifier.ts";
export { capturedValues, collect, findOp, type Scope, walk, walkPostOrder } from "./ir/walk.ts";
export { Analyses, type Analysis } from "./passes/analyses.ts";
export { type Optimized, type OptimizeOptions, optimizeText } from "./passes/optimize-text.ts";
export { type OptionValues, option, optionFlag, type PassOption, type PassOptions } from "./passes/options.ts";
export {
  type ConfiguredPass,
  definePass,
  type NestedPipeline,
  type Pass,
  type PassSpec,
  type Pipeline,
} from "./passes/pass.ts";
export { parsePassFlags, parsePipeline } from "./passes/pipeline-text.ts";
export { type PassReport, type RunOptions, runPipeline } from "./passes/run.ts";
export {
  type Compilation,
  type CompileOptions,
  compile,
  inputAdapters,
  prepare,
  type Source,
  type Target,
} from "./pipeline/compile.ts";
export { type Settings, STAGES, type Stage, type Step, sortSteps } from "./pipeline/steps.ts";
export { type ConstantLookup, constantOf, type FoldResult, foldResults } from "./rewrite/fold.ts";
export { applyPatterns, type GreedyOptions } from "./rewrite/greedy.ts";
export { type Pattern, PatternSet, pattern, type Rewritten, withTrait } from "./rewrite/pattern.ts";
export {
  type FunctionHead,
  functionAttributes,
  parseFunctionHead,
  parseSignature,
  printFunctionHead,
  printSignature,
  type Signature,
  verifySignature,
} from "./syntax/function.ts";
export {
  constantIndex,
  joinMixed,
  type MixedIndex,
  mixedIndices,
  splitMixed,
  verifyMixed,
} from "./syntax/mixed-indices.ts";
export { parseAffineExpr } from "./text/affine-parser.ts";
export { Token } from "./text/lexer.ts";
export { type AffineOperands, type OperandName, OpParser, type RegionArgument } from "./text/op-parser.ts";
export { OpPrinter, type PrintOptions, type RegionOptions } from "./text/op-printer.ts";
export { type ParseOptions, parseAttribute, parseModule, parseType } from "./text/parse.ts";
export { printOp } from "./text/print.ts";
export { bytesToString, quote, stringToBytes } from "./text/strings.ts";
export { TextParser } from "./text/text-parser.ts";
export { TextPrinter } from "./text/text-printer.ts";
export { canonicalize } from "./transforms/canonicalize.ts";
export { cse } from "./transforms/cse.ts";
export { type InlineOptions, inline, inlineCall, inlineCalls } from "./transforms/inline.ts";
export { loopInvariantCodeMotion } from "./transforms/licm.ts";
export { mem2reg, promoteSlots } from "./transforms/mem2reg.ts";
export { intRangeOptimizations, sccp } from "./transforms/sccp.ts";
export { symbolDce } from "./transforms/symbol-dce.ts";
