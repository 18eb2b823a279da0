// The loops of each file in kernels/, as JavaScript. A kernel updates its last array.
export const PLAIN_LOOPS = {
  matmul(a, b, c) {
    for (let i = 0; i < 1024; i++)
      for (let j = 0; j < 1024; j++)
        for (let k = 0; k < 1024; k++) c[i * 1024 + j] += a[i * 1024 + k] * b[k * 1024 + j];
  },
  convolution(image, weights, out) {
    for (let f = 0; f < 64; f++)
      for (let y = 0; y < 112; y++)
        for (let x = 0; x < 112; x++)
          for (let c = 0; c < 32; c++)
            for (let p = 0; p < 3; p++)
              for (let q = 0; q < 3; q++)
                out[(f * 112 + y) * 112 + x] +=
                  image[(c * 114 + y + p) * 114 + x + q] * weights[((f * 32 + c) * 3 + p) * 3 + q];
  },
  distances(x, y, out) {
    for (let i = 0; i < 1000; i++)
      for (let j = 0; j < 1200; j++)
        for (let k = 0; k < 64; k++) {
          const difference = x[i * 64 + k] - y[j * 64 + k];
          out[i * 1200 + j] += difference * difference;
        }
  },
  filter(samples, taps, out) {
    for (let i = 0; i < 1_000_000; i++) for (let k = 0; k < 64; k++) out[i] += taps[k] * samples[i + k];
  },
  relaxation(b, a) {
    const sweep = (from, to) => {
      for (let i = 1; i < 999; i++)
        for (let j = 1; j < 999; j++) {
          const at = i * 1000 + j;
          to[at] = (from[at - 1000] + from[at + 1000] + from[at - 1] + from[at + 1]) * 0.25;
        }
    };
    for (let step = 0; step < 32; step++) {
      sweep(a, b);
      sweep(b, a);
    }
  },
};
