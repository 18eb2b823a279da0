import { checkMlir, fileCheck } from "@terrace-ir/testing";
import { expect, test } from "vitest";

const OUTPUT = "func @a {\n  %0 = add   %x, %y\n  %1 = mul %0, %0\n\n}\nfunc @b {\n  ret [[1]]\n}\n";

test.each([
  "CHECK: add %x\nCHECK-SAME: %y\nCHECK-NEXT: mul\nCHECK-EMPTY:",
  "CHECK: %[[SUM:[0-9]+]] = add\nCHECK: mul %[[SUM]], %[[SUM]]",
  "CHECK: mul %[[A:.]], %[[A]]",
  "CHECK-DAG: mul\nCHECK-DAG: add\nCHECK-NOT: add\nCHECK: ret",
  "CHECK-LABEL: @a\nCHECK-NOT: ret\nCHECK-LABEL: @b\nCHECK{LITERAL}: ret [[1]]",
  "CHECK-COUNT-2: func {{@[ab]}}\r\nCHECK-NOT: func",
])("holds: %j", (checks) => {
  expect(() => fileCheck(OUTPUT, checks)).not.toThrow();
});

test.each([
  ["CHECK: mul\nCHECK: add", ":2:1: error: found no match"],
  ["CHECK: @a\nCHECK-NEXT: mul", "not on the next line"],
  ["CHECK: add\nCHECK-SAME: mul", "not on the same line"],
  ["CHECK: add\nCHECK-EMPTY:", "not empty"],
  ["CHECK: @a\nCHECK-NOT: add\nCHECK: mul", "must not be there"],
  ["CHECK: @a\nCHECK-NOT: ret", "must not be there"],
  ["CHECK-DAG: add\nCHECK-DAG: add", "found no match"],
  ["CHECK-LABEL: @a\nCHECK: ret\nCHECK-LABEL: @b", "found no match"],
  ["CHECK-COUNT-3: func", "found no match"],
  ["CHECK: [[NOBODY]]", "NOBODY is not defined"],
  ["CHECK-NXET: add", "no directive CHECK-NXET"],
  ["nothing", "has no CHECK lines"],
])("fails: %j", (checks, message) => {
  expect(() => fileCheck(OUTPUT, checks)).toThrow(message);
});

test("a test file must say what to run and what to expect", () => {
  expect(() => checkMlir("module {}", { dialects: [] })).toThrow("has no '// RUN:' line");
  expect(() => checkMlir("// RUN: --cse\nmodule {}", { dialects: [] })).toThrow("has no CHECK lines");
});

test("an expected error that does not come fails the test", () => {
  const source = "// RUN: --verify-diagnostics\nmodule {} // expected-error {{broken}}";
  expect(() => checkMlir(source, { dialects: [] })).toThrow('expected error "broken" was not produced');
});
