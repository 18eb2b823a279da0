/**
 * A function of Flang's runtime. Each letter is a parameter:
 *
 * - `b` the address of a box, `p` any other address, `s` an address and a length, `@` a source file and a line;
 * - `t` a truth value, `c h i l` integers of 1, 2, 4 and 8 bytes, `n` a size, `f d` reals of 4 and 8 bytes;
 * - `_` one that is not passed on.
 */
export interface Signature {
  readonly inputs: string;
  readonly result: string;
  /** What implements it. Functions that differ only in their kinds share one. */
  readonly procedure: string;
}

/** The ends of the names in a family, with the letter that `T` stands for in each. */
type Kinds = Readonly<Record<string, string>>;

const prefixed = (prefix: string, kinds: Kinds): Kinds =>
  Object.fromEntries(Object.entries(kinds).map(([kind, letter]) => [prefix + kind, letter]));

const INTEGERS: Kinds = { 1: "c", 2: "h", 4: "i", 8: "l" };
const REALS: Kinds = { 4: "f", 8: "d" };
const ORDERED: Kinds = { ...prefixed("Integer", INTEGERS), ...prefixed("Real", REALS) };
const COMPLEX = prefixed("Complex", REALS);
const NUMBERS: Kinds = { ...ORDERED, ...COMPLEX };
const PAIRS: Kinds = Object.assign(
  {},
  ...Object.keys(NUMBERS).map((first) => prefixed(first, NUMBERS)),
  ...Object.keys(INTEGERS).map((first) => prefixed(`Logical${first}Logical`, INTEGERS)),
);

/** The procedures, their parameters and result, and the kinds that they come in. */
const TABLE: readonly (readonly [names: string, letters: string, kinds?: Kinds])[] = [
  ["ProgramEndStatement FailImageStatement Abort", ""],
  ["StopStatement", "itt"],
  ["StopStatementText", "stt"],
  ["Exit Flush", "i"],
  ["Sleep", "n"],
  ["ReportFatalUserError", "p@"],
  ["CpuTime", ">d"],
  ["SystemClockCount SystemClockCountRate SystemClockCountMax", "i>l"],
  ["DateAndTime", "sss@b"],
  ["ArgumentCount", ">i"],
  ["GetCommandArgument", "ibb_@>i"],
  ["GetEnvVariable", "bbbt_@>i"],
  // The lowering adds the address of the generator.
  ["RandomInit", "ptt"],
  ["RandomSeedDefaultPut", "p"],
  ["RandomSeedSize RandomSeedPut RandomSeedGet", "pb@"],
  ["RandomSeed", "pbbb@"],

  ["AllocatableInitIntrinsicForAllocate PointerNullifyIntrinsic", "biii_"],
  ["AllocatableInitCharacterForAllocate PointerNullifyCharacter", "bnii_"],
  ["AllocatableInitDerivedForAllocate PointerNullifyDerived", "bpi_"],
  ["AllocatableApplyMold PointerApplyMold", "bbi"],
  ["AllocatableSetBounds PointerSetBounds", "binn"],
  ["AllocatableAllocate", "b_tb@_>i"],
  ["PointerAllocate", "btb@_>i"],
  ["AllocatableAllocateSource PointerAllocateSource", "bbtb@>i"],
  ["AllocatableDeallocate PointerDeallocate", "btb@>i"],
  ["AllocatableDeallocatePolymorphic PointerDeallocatePolymorphic", "bptb@>i"],
  ["MoveAlloc", "bbptb@>i"],
  ["PointerAssociate", "bb"],
  ["PointerAssociateLowerBounds", "bbb"],
  ["PointerAssociateRemapping PointerAssociateRemappingMonomorphic", "bbb@"],
  ["PointerIsAssociatedWith SameTypeAs ExtendsTypeOf", "bb>t"],
  ["Initialize", "b@"],
  ["Destroy DestroyWithoutFinalization", "b"],
  ["Assign AssignTemporary AssignPolymorphic AssignExplicitLengthCharacter CopyInAssign CopyOutAssign", "bb@"],

  ["InitArrayConstructorVector", "pbt@"],
  ["PushArrayConstructorValue PushValue PushDescriptor", "pb"],
  ["PushArrayConstructorSimpleScalar", "pp"],
  ["CreateValueStack CreateDescriptorStack", "@>p"],
  ["ValueAt DescriptorAt", "pnb"],
  ["DestroyValueStack DestroyDescriptorStack", "p"],

  ["IsContiguous", "b>t"],
  ["Size", "b@>n"],
  ["SizeDim LboundDim", "bi@>n"],
  ["Lbound Ubound Shape", "pbi@"],
  ["Transpose Trim Adjustl Adjustr", "bb@"],
  ["Reshape", "bbbbb@"],
  ["Cshift", "bbbi@"],
  ["CshiftVector Repeat", "bbn@"],
  ["Eoshift", "bbbbi@"],
  ["EoshiftVector", "bbnb@"],
  ["Pack Unpack", "bbbb@"],
  ["Spread", "bbin@"],
  ["Transfer", "bbb@"],
  ["TransferSize", "bbb@n"],

  ["Sum Product Maxval Minval", "b@_b>T", ORDERED],
  ["CppSum CppProduct", "pb@_b", COMPLEX],
  ["IAll IAny IParity", "b@_b>T", INTEGERS],
  ["MaxvalCharacter MinvalCharacter", "bb@b"],
  ["SumDim ProductDim MaxvalDim MinvalDim IAllDim IAnyDim IParityDim", "bbi@b"],
  ["Maxloc Minloc", "bbi@bt", { ...ORDERED, Character: "" }],
  ["MaxlocDim MinlocDim", "bbii@bt"],
  ["Findloc", "bbbi@bt"],
  ["FindlocDim", "bbbii@bt"],
  ["All Any Parity", "b@_>t"],
  ["Count", "b@_>n"],
  ["Norm2", "b@_>T", prefixed("_", REALS)],
  ["AllDim AnyDim ParityDim Norm2Dim", "bbi@"],
  ["CountDim", "bbii@"],
  ["DotProduct", "bb@>T", { ...ORDERED, Logical: "t" }],
  ["CppDotProduct", "pbb@", COMPLEX],
  ["Matmul MatmulTranspose", "bbb@", PAIRS],

  ["CharacterCompareScalar1", "ppnn>i"],
  ["Index1 Scan1 Verify1", "sst>n"],
  ["Index Scan Verify", "bbbbi@"],

  ["Exponent4_4 Exponent8_4", "d>i"],
  ["Fraction ErfcScaled", "T>T", REALS],
  ["Spacing4 Spacing8 RRSpacing4 RRSpacing8", "d>d"],
  ["Scale SetExponent", "Tn>T", REALS],
  ["SelectedIntKind", "@pi>i"],
  ["SelectedRealKind", "@pipi__>i"],
  ["BesselJn BesselYn", "biid__@", prefixed("_", REALS)],
  ["BesselJnX0 BesselYnX0", "bii@", prefixed("_", REALS)],
  ["MapException", "i>i"],
  ["feraiseexcept", "i"],

  ["ioBeginExternalListOutput ioBeginExternalListInput ioBeginUnformattedOutput ioBeginUnformattedInput", "i@>p"],
  [
    "ioBeginOpenUnit ioBeginClose ioBeginFlush ioBeginRewind ioBeginBackspace ioBeginEndfile ioBeginInquireUnit",
    "i@>p",
  ],
  ["ioBeginOpenNewUnit", "@>p"],
  ["ioBeginInquireFile", "s@>p"],
  ["ioBeginExternalFormattedOutput ioBeginExternalFormattedInput", "sbi@>p"],
  ["ioBeginInternalListOutput ioBeginInternalListInput", "s__@>p"],
  ["ioBeginInternalFormattedOutput ioBeginInternalFormattedInput", "ssb__@>p"],
  ["ioBeginInternalArrayListOutput ioBeginInternalArrayListInput", "b__@>p"],
  ["ioBeginInternalArrayFormattedOutput ioBeginInternalArrayFormattedInput", "bsb__@>p"],
  ["ioCheckUnitNumberInRange64", "lts@>i"],
  ["ioEnableHandlers", "pttttt"],
  ["ioSetAdvance ioSetDecimal ioSetDelim ioSetRound ioSetSign ioSetFile ioSetStatus ioSetAction", "ps>t"],
  ["ioSetAccess ioSetForm ioSetPosition ioOutputAscii ioInputAscii", "ps>t"],
  ["ioSetRecl", "pn>t"],
  ["ioOutputInteger8 ioOutputInteger16 ioOutputInteger32 ioOutputInteger64", "pl>t"],
  ["ioOutputReal32 ioOutputReal64", "pd>t"],
  ["ioOutputComplex32 ioOutputComplex64", "pdd>t"],
  ["ioOutputLogical", "pt>t"],
  ["ioOutputDescriptor ioInputDescriptor", "pb>t"],
  ["ioOutputDerivedType ioInputDerivedType", "pb_>t"],
  ["ioInputInteger ioGetNewUnit", "ppi>t"],
  ["ioInputReal32 ioInputReal64 ioInputComplex32 ioInputComplex64 ioInputLogical", "pp>t"],
  ["ioInquireLogical", "plp>t"],
  ["ioGetIoMsg", "ps"],
  ["ioGetSize", "p>n"],
  ["ioEndIoStatement", "p>i"],
];

/** What Flang takes from the C library, and std has no op for. */
const C_LIBRARY: typeof TABLE = [
  ["tgamma lgamma j0 j1 y0 y1", "T>T", { "": "d", f: "f" }],
  ["jn yn", "iT>T", { "": "d", f: "f" }],
  ["hypot", "TT>T", { "": "d", f: "f" }],
];

function expand(table: typeof TABLE, prefix: string): [string, Signature][] {
  return table.flatMap(([names, letters, kinds = { "": "" }]) =>
    names.split(" ").flatMap((procedure) =>
      Object.entries(kinds).map(([kind, letter]): [string, Signature] => {
        const [inputs, result = ""] = letters.replaceAll("T", letter).split(">");
        return [prefix + procedure + kind, { inputs, result, procedure }];
      }),
    ),
  );
}

export const SIGNATURES: ReadonlyMap<string, Signature> = new Map([
  ...expand(TABLE, "_FortranA"),
  ...expand(C_LIBRARY, ""),
]);

/** The procedures of one part of the runtime. They get a `Box` for `b`, a `Span` for `s`, and nothing for `@`. */
export type Procedures = Readonly<Record<string, (...args: never[]) => unknown>>;
