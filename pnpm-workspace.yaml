packages:
  - packages/*
  - apps/*
  - tooling/*
  - examples/*
ignoredBuiltDependencies:
  - esbuild
# A package's tests run programs through packages that depend on it, so tests find every package at the root.
publicHoistPattern:
  - "@terrace-ir/*"
