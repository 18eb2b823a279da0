/** The names that both languages share. No header is needed, so NVRTC compiles the text by itself. */
export const CUDA_TYPES = `typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef int i32;
typedef long long i64;
typedef float f32;
typedef double f64;`;

/** A function stands after those that it calls. */
export const CUDA_LIBRARY: Readonly<Record<string, string>> = {
  is_nan: "template <class T> __device__ bool is_nan(T x) { return x != x; }",
  minimum: `template <class T> __device__ T minimum(T x, T y) {
  return x != x || x < y || (x == y && signbit(x)) ? x : y;
}`,
  maximum: `template <class T> __device__ T maximum(T x, T y) {
  return x != x || x > y || (x == y && signbit(y)) ? x : y;
}`,
  countOneBits:
    "template <class T> __device__ u32 countOneBits(T x) { return sizeof(T) == 4 ? __popc(x) : __popcll(x); }",
  countLeadingZeros:
    "template <class T> __device__ u32 countLeadingZeros(T x) { return sizeof(T) == 4 ? __clz(x) : __clzll(x); }",
  countTrailingZeros:
    "template <class T> __device__ u32 countTrailingZeros(T x) { return countOneBits(T(~x & (x - 1))); }",
  f16_to_f32: `__device__ inline f32 f16_to_f32(u16 bits) {
  f32 x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
}`,
  f32_to_f16: `__device__ inline u16 f32_to_f16(f32 x) {
  u16 bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
  return bits;
}`,
  f64_to_f16: `__device__ inline u16 f64_to_f16(f64 x) {
  u16 bits;
  asm("cvt.rn.f16.f64 %0, %1;" : "=h"(bits) : "d"(x));
  return bits;
}`,
  Lanes: "template <class T, int N> struct alignas(sizeof(T) * N) Lanes { T at[N]; };",
  load_lanes: `// One instruction where the address is aligned.
template <int N, class T> __device__ Lanes<T, N> load_lanes(const T* first) {
  if (u64(first) % sizeof(Lanes<T, N>) == 0) return *(const Lanes<T, N>*)first;
  Lanes<T, N> lanes;
  for (int i = 0; i < N; i++) lanes.at[i] = first[i];
  return lanes;
}`,
  store_lanes: `template <int N, class T> __device__ void store_lanes(T* first, Lanes<T, N> lanes) {
  if (u64(first) % sizeof(Lanes<T, N>) == 0) *(Lanes<T, N>*)first = lanes;
  else for (int i = 0; i < N; i++) first[i] = lanes.at[i];
}`,
};
