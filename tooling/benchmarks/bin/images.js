// Usage: node tooling/benchmarks/bin/images.js [IMAGES]
// Needs Debian's flang-22, gfortran, mpich and libcoarrays-mpich-dev, and an idle core for each image.
import { timeImages } from "../src/images.js";

console.log(timeImages(Number(process.argv[2] ?? 2)));
