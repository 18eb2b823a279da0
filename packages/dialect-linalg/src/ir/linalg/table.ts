import { type AnyOpDefinition, optional } from "@terrace-ir/ir-core";
import { fixed, pointwise, verifyFill, windowed } from "./named.ts";
import {
  applying,
  conversion,
  identity,
  multiplyAdd,
  type Payload,
  pooling,
  pseudoRandom,
  quantizedMultiplyAdd,
} from "./payloads.ts";
import { BINARY_FUNCTIONS, FUNCTIONS, TypeFn, UNARY_FUNCTIONS } from "./scalar-functions.ts";

export const Fill = pointwise("fill", "Sets every element to one value.", identity, { verify: verifyFill });

export const Copy = pointwise("copy", "Copies each element, converted to the type of the output.", conversion, {
  attributes: { cast: optional(TypeFn) },
});

const { add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf } = BINARY_FUNCTIONS;

const ELEMENTWISE = {
  ...UNARY_FUNCTIONS,
  ...{ add, sub, mul, div, div_unsigned, max: max_signed, min: min_signed, powf, select: FUNCTIONS.select },
};

// The notation is that of `indexingMaps`. An op with scalars after its two inputs is quantized: they are zero points.

const PRODUCTS = {
  dot: "k: k, k -> _",
  matvec: "mk: mk, k -> m",
  vecmat: "nk: k, kn -> n",
  batch_matvec: "bmk: bmk, bk -> bm",
  batch_vecmat: "bnk: bk, bkn -> bn",
  quantized_matmul: "mnk: mk, kn, _, _ -> mn",
  quantized_batch_matmul: "bmnk: bmk, bkn, _, _ -> bmn",
  mmt4d: "mnkMNK: mkMK, nkNK -> mnMN",
  batch_mmt4d: "bmnkMNK: bmkMK, bnkNK -> bmnMN",
};

const PLAIN_CONVOLUTIONS = {
  conv_1d: "wW: [w], W -> w",
  conv_2d: "hwHW: [h][w], HW -> hw",
  conv_3d: "dhwDHW: [d][h][w], DHW -> dhw",
};

const CONVOLUTIONS = {
  conv_1d_nwc_wcf: "nwfWc: n[w]c, Wcf -> nwf",
  conv_1d_ncw_fcw: "nfwcW: nc[w], fcW -> nfw",
  conv_2d_nhwc_hwcf: "nhwfHWc: n[h][w]c, HWcf -> nhwf",
  conv_2d_nhwc_hwcf_q: "nhwfHWc: n[h][w]c, HWcf, _, _ -> nhwf",
  conv_2d_nhwc_fhwc: "nhwfHWc: n[h][w]c, fHWc -> nhwf",
  conv_2d_nhwc_fhwc_q: "nhwfHWc: n[h][w]c, fHWc, _, _ -> nhwf",
  conv_2d_nchw_fchw: "nfhwcHW: nc[h][w], fcHW -> nfhw",
  conv_2d_nchw_fchw_q: "nfhwcHW: nc[h][w], fcHW, _, _ -> nfhw",
  conv_2d_ngchw_fgchw: "ngfhwcHW: ngc[h][w], fgcHW -> ngfhw",
  conv_2d_ngchw_gfchw: "ngfhwcHW: ngc[h][w], gfcHW -> ngfhw",
  conv_2d_ngchw_gfchw_q: "ngfhwcHW: ngc[h][w], gfcHW, _, _ -> ngfhw",
  conv_2d_nhwgc_gfhwc: "nhwgfHWc: n[h][w]gc, gfHWc -> nhwgf",
  conv_2d_nhwgc_gfhwc_q: "nhwgfHWc: n[h][w]gc, gfHWc, _, _ -> nhwgf",
  conv_3d_ndhwc_dhwcf: "ndhwfDHWc: n[d][h][w]c, DHWcf -> ndhwf",
  conv_3d_ndhwc_dhwcf_q: "ndhwfDHWc: n[d][h][w]c, DHWcf, _, _ -> ndhwf",
  conv_3d_ncdhw_fcdhw: "nfdhwcDHW: nc[d][h][w], fcDHW -> nfdhw",
  depthwise_conv_1d_nwc_wc: "nwcW: n[w]c, Wc -> nwc",
  depthwise_conv_1d_ncw_cw: "nwcW: nc[w], cW -> ncw",
  depthwise_conv_1d_nwc_wcm: "nwcmW: n[w]c, Wcm -> nwcm",
  depthwise_conv_2d_nhwc_hwc: "nhwcHW: n[h][w]c, HWc -> nhwc",
  depthwise_conv_2d_nhwc_hwc_q: "nhwcHW: n[h][w]c, HWc, _, _ -> nhwc",
  depthwise_conv_2d_nchw_chw: "nhwcHW: nc[h][w], cHW -> nchw",
  depthwise_conv_2d_nhwc_hwcm: "nhwcmHW: n[h][w]c, HWcm -> nhwcm",
  depthwise_conv_2d_nhwc_hwcm_q: "nhwcmHW: n[h][w]c, HWcm, _, _ -> nhwcm",
  depthwise_conv_3d_ndhwc_dhwc: "ndhwDHWc: n[d][h][w]c, DHWc -> ndhwc",
  depthwise_conv_3d_ncdhw_cdhw: "ndhwDHWc: nc[d][h][w], cDHW -> ncdhw",
  depthwise_conv_3d_ndhwc_dhwcm: "ndhwmDHWc: n[d][h][w]c, DHWcm -> ndhwcm",
};

const COMBINERS = {
  sum: pooling(add),
  max: pooling(max_signed),
  min: pooling(min_signed),
  max_unsigned: pooling(max_unsigned, "cast_unsigned"),
  min_unsigned: pooling(min_unsigned, "cast_unsigned"),
};

const POOLINGS: readonly [layout: string, notation: string, combiners: readonly (keyof typeof COMBINERS)[]][] = [
  ["nwc", "nwcW: n[w]c, W -> nwc", ["sum", "max", "min", "max_unsigned", "min_unsigned"]],
  ["ncw", "ncwW: nc[w], W -> ncw", ["sum", "max"]],
  ["nhwc", "nhwcHW: n[h][w]c, HW -> nhwc", ["sum", "max", "min", "max_unsigned", "min_unsigned"]],
  ["nchw", "nchwHW: nc[h][w], HW -> nchw", ["sum", "max"]],
  ["ndhwc", "ndhwcDHW: n[d][h][w]c, DHW -> ndhwc", ["sum", "max", "min"]],
];

function sumsOfProducts(kind: string, define: typeof fixed, rows: Record<string, string>): AnyOpDefinition[] {
  return Object.entries(rows).map(([name, notation]) => {
    const payload: Payload = notation.includes("_, _") ? quantizedMultiplyAdd : multiplyAdd;
    return define(name, `Adds ${kind} to its output: \`${notation.split(": ")[1]}\`.`, notation, payload);
  });
}

/** The ops whose maps and body follow from their name. */
export const namedOps: readonly AnyOpDefinition[] = [
  Fill,
  Copy,
  fixed("fill_rng_2d", "Fills a matrix with pseudo-random numbers in a range.", "mn: _, _, _ -> mn", pseudoRandom),
  ...Object.entries(ELEMENTWISE).map(([name, scalar]) =>
    pointwise(name, `Applies \`${name}\` to each element.`, applying(scalar)),
  ),
  ...sumsOfProducts("a product", fixed, PRODUCTS),
  ...sumsOfProducts("a convolution", fixed, PLAIN_CONVOLUTIONS),
  ...sumsOfProducts("a convolution", windowed, CONVOLUTIONS),
  ...POOLINGS.flatMap(([layout, notation, combiners]) =>
    combiners.map((name) =>
      windowed(`pooling_${layout}_${name}`, `Combines each window by \`${name}\`.`, notation, COMBINERS[name]),
    ),
  ),
];
