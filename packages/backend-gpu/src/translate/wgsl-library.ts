/** What WGSL lacks. A function stands after those that it calls. */
export const WGSL_LIBRARY: Readonly<Record<string, string>> = {
  from_bits: `// A constant expression may not be infinite or NaN, but a call is not one.
fn from_bits(bits: u32) -> f32 { return bitcast<f32>(bits); }`,
  is_nan: `// A compiler may take \`x != x\` to be false.
fn is_nan(x: f32) -> bool { return (bitcast<u32>(x) & 0x7fffffffu) > 0x7f800000u; }`,
  minimum: `fn minimum(x: f32, y: f32) -> f32 {
  let least = select(min(x, y), bitcast<f32>(bitcast<u32>(x) | bitcast<u32>(y)), x == y);
  return select(select(least, y, is_nan(y)), x, is_nan(x));
}`,
  maximum: `fn maximum(x: f32, y: f32) -> f32 {
  let most = select(max(x, y), bitcast<f32>(bitcast<u32>(x) & bitcast<u32>(y)), x == y);
  return select(select(most, y, is_nan(y)), x, is_nan(x));
}`,
  copysign: `fn copysign(x: f32, y: f32) -> f32 {
  return bitcast<f32>((bitcast<u32>(x) & 0x7fffffffu) | (bitcast<u32>(y) & 0x80000000u));
}`,
  as_f16: "fn as_f16(bits: u32) -> f16 { return bitcast<vec2<f16>>(bits).x; }",
  f16_bits: "fn f16_bits(x: f16) -> u32 { return bitcast<u32>(vec2<f16>(x, 0h)); }",
  f16_to_f32: "fn f16_to_f32(bits: u32) -> f32 { return f32(as_f16(bits)); }",
  f32_to_f16: `fn f32_to_f16(x: f32) -> u32 {
  let infinity = 0x7c00u | ((bitcast<u32>(x) >> 16u) & 0x8000u);
  return select(f16_bits(f16(x)), infinity, abs(x) >= 65520.0);
}`,
  safe_tanh: `// Some devices divide one exponential by another.
fn safe_tanh(x: f32) -> f32 { return select(tanh(x), sign(x), abs(x) > 10.0); }`,
  log10: "fn log10(x: f32) -> f32 { return log2(x) * 0.30102999566; }",
  expm1: `fn expm1(x: f32) -> f32 {
  let series = x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0 + x / 720.0)))));
  return select(exp(x) - 1.0, series, abs(x) < 0.25);
}`,
  log1p: `fn log1p(x: f32) -> f32 {
  let s = x / (2.0 + x);
  let z = s * s;
  return select(log(1.0 + x), 2.0 * s * (1.0 + z * (1.0 / 3.0 + z * (0.2 + z * (1.0 / 7.0 + z / 9.0)))), abs(x) < 0.3);
}`,
  cbrt: `fn cbrt(x: f32) -> f32 {
  let guess = exp2(log2(abs(x)) / 3.0);
  let root = (2.0 * guess + abs(x) / (guess * guess)) / 3.0;
  return select(copysign(root, x), x, x == 0.0 || abs(x) > 3.4028234e38);
}`,
  power: `fn power(x: f32, y: f32) -> f32 {
  if (y == 0.0 || x == 1.0) { return 1.0; }
  let size = select(pow(abs(x), y), select(0.0, from_bits(0x7f800000u), y < 0.0), x == 0.0);
  if (x < 0.0 && trunc(y) != y) { return from_bits(0x7fc00000u); }
  return select(size, copysign(size, x), abs(y % 2.0) == 1.0);
}`,
  erf_series: `// erf(x) = 2 / sqrt(pi) * exp(-x^2) * (x + 2 x^3 / 3 + 4 x^5 / 15 + ...)
fn erf_series(x: f32) -> f32 {
  var sum = 1.0;
  for (var n = 31.0; n > 1.0; n -= 2.0) { sum = 1.0 + sum * 2.0 * x * x / n; }
  return 1.1283791671 * exp(-x * x) * x * sum;
}`,
  erfc_fraction: `// Laplace's continued fraction, for x from 1.5 up.
fn erfc_fraction(x: f32) -> f32 {
  var rest = x;
  for (var n = 16.0; n > 0.0; n -= 0.5) { rest = x + n / rest; }
  return 0.5641895835 * exp(-x * x) / rest;
}`,
  erf: `fn erf(x: f32) -> f32 {
  if (abs(x) < 1.5) { return erf_series(x); }
  return copysign(1.0 - erfc_fraction(abs(x)), x);
}`,
  erfc: `fn erfc(x: f32) -> f32 {
  if (x < 1.5) { return 1.0 - erf(x); }
  return erfc_fraction(x);
}`,
};
