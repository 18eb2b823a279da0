/** Terrace's packages of dialects, each with the names of its dialects. `dialect-NAME` exports the extension `NAME`. */
const PACKAGES: Readonly<Record<string, string>> = {
  std: "func arith math complex index ub cf scf memref vector llvm dlti",
  affine: "affine",
  linalg: "tensor linalg bufferization",
  sparse: "sparse_tensor",
  gpu: "gpu",
  fir: "fir",
  mif: "mif",
};

/** Says which package has a dialect, if one of Terrace's does. */
export function howToInstall(dialect: string): string | undefined {
  const name = Object.keys(PACKAGES).find((each) => PACKAGES[each].split(" ").includes(dialect));
  return name && `add the package @terrace-ir/dialect-${name}, and list its export '${name}' in 'dialects'`;
}
