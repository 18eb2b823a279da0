packages:
  - packages/*
  - apps/*
  - tooling/*
  - examples/*
ignoredBuiltDependencies:
  - esbuild
# Tests import any package of the workspace by its name. The root cannot list them as `workspace:` dependencies, since
# npm reads the root's manifest when it installs the git URL.
publicHoistPattern:
  - "@terrace-ir/*"
  - terrace-example-*
