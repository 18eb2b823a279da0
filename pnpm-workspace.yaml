packages:
  - packages/*
  - apps/*
  - tooling/*
  - examples/*
ignoredBuiltDependencies:
  - esbuild
