// What a kernel's source takes from CUDA, for a C++ compiler. Each thread is a coroutine, so atomics are plain.
// C's own math.h takes a third of the time of C++'s.
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <math.h>
#include <stdio.h>
#include <utility>

struct Index { unsigned x, y, z; };
extern "C" {
extern Index threadIdx, blockIdx;
void __syncthreads();
unsigned long long exchange(unsigned mask, unsigned long long bits, unsigned source, unsigned width);
unsigned activeLanes(int line);
}

#define __global__
#define __device__
#define __shared__ static
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(threads)
#define __activemask() activeLanes(__LINE__)

template <class To, class From> To bits(From from) {
  To to{};
  __builtin_memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}
template <class T> T __shfl_sync(unsigned mask, T value, unsigned source, unsigned width) {
  return bits<T>(exchange(mask, bits<unsigned long long>(value), source, width));
}
template <class T> T abs(T x) { return x < 0 ? -x : x; }
template <class T> T min(T x, T y) { return x < y ? x : y; }
template <class T> T max(T x, T y) { return x > y ? x : y; }
#define __fmul_rn(x, y) ((x) * (y))
#define __dmul_rn(x, y) ((x) * (y))
#define __float_as_uint bits<unsigned, float>
#define __uint_as_float bits<float, unsigned>
#define __double_as_longlong bits<long long, double>
#define __longlong_as_double bits<double, long long>
#define __popc __builtin_popcount
#define __popcll __builtin_popcountll
inline int __clz(unsigned x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(unsigned long long x) { return x ? __builtin_clzll(x) : 64; }

#define ATOMIC(name, next) template <class T> T name(T* cell, T x) { return std::exchange(*cell, next); }
ATOMIC(atomicAdd, *cell + x)
ATOMIC(atomicAnd, *cell & x)
ATOMIC(atomicOr, *cell | x)
ATOMIC(atomicXor, *cell ^ x)
ATOMIC(atomicMin, min(*cell, x))
ATOMIC(atomicMax, max(*cell, x))
ATOMIC(atomicExch, x)
template <class T> T atomicCAS(T* cell, T expected, T x) { return std::exchange(*cell, *cell == expected ? x : *cell); }

// As the driver does, it reads each parameter's own size at that parameter's address.
template <class... Parameters> void invoke(void (*kernel)(Parameters...), void** addresses) {
  [&]<size_t... i>(std::index_sequence<i...>) { kernel(*(Parameters*)addresses[i]...); }(std::index_sequence_for<Parameters...>());
}
