import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { explain, formatReports } from "@terrace-ir/dialect-affine";
import { fir } from "@terrace-ir/dialect-fir";
import { wasm } from "@terrace-ir/exec-wasm";
import { lacksTool } from "@terrace-ir/harness";
import { Context, parseModule, printOp, SourceFile } from "@terrace-ir/ir-core";
import { describe, expect, test } from "vitest";
import { firOf, run } from "./fortran.ts";

const fortran = (lines, options) => run(firOf(`${lines.join("\n")}\nend\n`), options);

describe.skipIf(lacksTool("flang-22"))("a Fortran program", () => {
  test.each(["procedures.f90", "loops.f90", "oldstyle.f"])("%s prints as fir-opt prints it", (file) => {
    const text = firOf(readFileSync(new URL(`programs/${file}`, import.meta.url)), file, [
      "-debug-info-kind=standalone",
    ]);
    const wanted = execFileSync("fir-opt-22", { input: text, encoding: "utf8", maxBuffer: 2 ** 28 });
    expect(printOp(parseModule(new Context(fir), new SourceFile(file, text))).trim()).toBe(wanted.trim());
  });

  test.each([
    ["stop 3", 3, false, "Fortran STOP: code 3\n"],
    ["stop 'done'", 0, false, "Fortran STOP: done\n"],
    ["error stop", 1, true, "Fortran ERROR STOP: code 1\n"],
    ["error stop 7, quiet=.true.", 7, true, ""],
  ])("ends at %s, with its files written", async (statement, status, isError, complained) => {
    const result = await fortran(["write (9, '(I0)') 42", statement, "print *, 'not reached'"]);
    expect(result).toMatchObject({ printed: "", complained, error: { status, isError } });
    expect(String(result.stored.get("fort.9"))).toBe("42\n");
  });

  test("takes the narrowest type guard, wherever it stands", async () => {
    const { printed } = await fortran([
      "type a; end type; type, extends(a) :: b; end type; type, extends(b) :: c; end type; type, extends(c) :: d; end type",
      "call guard(a()); call guard(b()); call guard(c()); call guard(d()); call guard(1)",
      "contains; subroutine guard(x); class(*) :: x; select type (x)",
      "class default; print *, 'other'; class is (a); print *, 'class a'",
      "class is (b); print *, 'class b'; type is (c); print *, 'type c'",
      "end select; end",
    ]);
    expect(printed).toBe(" class a\n class b\n type c\n class b\n other\n");
  });

  test("takes a unit number of 64 bits, if it fits 32", async () => {
    const { printed, error } = await fortran([
      "integer(8) :: u; character(18) :: s; u = 6; write (u, *) 'fits'; u = u + 2_8**32",
      "write (u, *, iostat=i, iomsg=s) 'lost'; print *, i, s; write (u, *) 'lost'",
    ]);
    expect(printed).toBe(" fits\n 1029 the unit number 42\n");
    expect(error.message).toContain("the unit number 4294967302 is out of range");
  });

  test("reads standard input with CRLF, a BOM and blank lines, and the environment", async () => {
    const stored = new Map([["/dev/stdin", "\ufeff3\r\n\r\n1.5, 2\r\n4e1\r\nlast line\r\n"]]);
    const lines = [
      "real :: x(3); character(12) :: s, t",
      "read *, n, x(:n); read '(A)', s; read (*, *, iostat=i) n; call get_environment_variable('WHO', t)",
      "print *, x, s, i, trim(t)",
    ];
    expect((await fortran(lines, { stored, env: { WHO: "me" } })).printed).toBe(" 1.5 2. 40. last line    -1 me\n");
  });

  test.each([
    ["integer, allocatable :: a(:)", "allocate (a(2)); allocate (a, source=[1])", /already allocated/],
    [
      "integer, pointer :: p(:), q(:)",
      "allocate (p(4)); q => p(2:); deallocate (q)",
      /not a whole object.*test\.f90:2/,
    ],
    ["real :: a(4); n = 3", "print *, dot_product(a, a(:n))", /dot_product differ in size/],
    ["real :: a(4); n = 3", "print *, reshape(a, [n, n])", /reshape needs 9 elements, and has 4.*test\.f90:2/],
    ["character(4) :: s = 'x'", "read (s, *) n", /'x' is not an integer.*test\.f90:2/],
    ["character(8) :: f = '(I3'", "print f, 1", /expected an edit descriptor at column 9.*test\.f90:2/],
    ["character(8) :: f = '(2X)'", "print f, 1", /no data edit descriptor/],
    ["x = 1", "print '(I3)', x", /I does not suit an item of type real/],
    ["n = 1", "open (8, file='none', status='old')", /'none' cannot be read/],
  ])("traps at: %s; %s", async (declaration, statement, message) => {
    expect((await fortran([declaration, statement])).error.message).toMatch(message);
  });

  test("gets the date, no arguments, and new random numbers where it asks for them", async () => {
    const lines = [
      "character(10) :: date, time, zone, word; integer :: v(8); real(8) :: x(3)",
      "call date_and_time(date, time, zone, v); call get_command_argument(1, word, status=i)",
      "do k = 1, 3; call random_init(k > 1, .false.); call random_number(x(k)); end do",
      "print '(3A,1X,I0,4L2)', date, time, zone(:5), v(1), word == '', i > 0, x(1) /= x(2), x(2) == x(3)",
    ];
    expect((await fortran(lines)).printed).toMatch(/^(\d{4})\d{4} {2}\d{6}\.\d{3}[-+]\d{4} \1 T T T T\n$/);
  });

  test("traps at a subscript out of bounds under check", async () => {
    const { error } = await fortran(["real :: a(0:3, 2); n = 4; a(n, 1) = 1; print *, a"], { check: true });
    expect(error.message).toMatch(/out of bounds/);
  });

  const withBinding = (binding, procedure, ...body) => [
    ...[
      "module m",
      "type t",
      "integer :: i",
      "contains",
      ...binding,
      "end type",
      "type outer",
      "type(t) :: inner",
      "end type",
    ],
    ...["contains", ...procedure, "end subroutine", "end module", "use m", ...body],
  ];
  test.each([
    [/@_FortranAioOutputNamelist/, ["namelist /g/ n", "write (*, nml=g)"]],
    [/@_QPelsewhere, which is neither defined/, ["call elsewhere(1)"]],
    [/f80/, ["real(10) :: q; read *, x; q = x; x = q / 3; print *, x"]],
    [
      /a final procedure of the type 't'/,
      withBinding(["final :: f"], ["subroutine f(x)", "type(t) :: x"], "block", "type(outer) :: o", "end block"),
    ],
    [
      /defined assignment of a component of the type 't'/,
      withBinding(
        ["procedure :: f", "generic :: assignment(=) => f"],
        ["subroutine f(x, y)", "class(t), intent(out) :: x", "class(t), intent(in) :: y"],
        "type(outer) :: p, q",
        "p = q",
      ),
    ],
  ])("is refused before it starts: %s", async (message, lines) => {
    await expect(fortran(lines)).rejects.toThrow(message);
  });

  test("has its loops scheduled, also over the temporaries of a time step", () => {
    const source = `
      program kernels
        real(8), allocatable :: a(:, :), b(:, :), c(:, :)
        read *, n
        allocate (a(n, n), b(n, n), c(0:n - 1, n))
        do i = 1, n
          do j = 1, n
            do k = 1, n
              c(i - 1, j) = c(i - 1, j) + a(i, k) * b(k, j)
            end do
          end do
        end do
        do m = 1, 10
          a(2:, :) = a(:n - 1, :) + a(2:, :)
        end do
        do i = 2, n
          b(i, 1) = b(i - 1, 1) / 2
        end do
        print *, a, b, c
      end`;
    const text = firOf(source, "test.f90", ["-mmlir", "--mlir-print-debuginfo"]);
    const listing = formatReports(explain(text, { dialects: fir, target: wasm(), threads: 2 }));
    expect(listing).toMatch(/test\.f90:[678]:.*tiled/);
    expect(listing.match(/test\.f90:14:.*/g).join("\n")).toMatch(/vectorized.*\n(.*\n)*.*vectorized/);
    expect(listing).toMatch(/test\.f90:16:.*\n.*not parallel.*distance \(1\)/);
  });
});
