#!/bin/sh
# compile.sh LIBRARY FOLDER: makes FOLDER/kernel.so of FOLDER/kernel.cu. It traps on a misaligned access.
set -e
name=$(sed -n 's/^extern "C" .* \(.*\)($/\1/p' "$2/kernel.cu")
{
  sed -e 's/extern __shared__ __align__(16)/extern/' \
    -e 's/asm("cvt.f32.f16.*/x = ::bits<_Float16>(bits);/' -e 's/asm("cvt.rn.f16.*/bits = ::bits<u16>(_Float16(x));/' \
    -e 's/^extern "C" __global__ void __launch_bounds__(\([0-9]*\))/extern "C" const unsigned bound = \1;\n&/' "$2/kernel.cu"
  echo "extern \"C\" void run_$name(void** addresses) { invoke($name, addresses); }"
} | g++ -std=c++20 -w -shared -fPIC -fsanitize=alignment -fsanitize-undefined-trap-on-error \
  -include "$(dirname "$0")/device.h" -x c++ - -x none "$1" -o "$2/kernel.so"
