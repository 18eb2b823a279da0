/** A kind of program that can be made at any size. */
export interface Shape {
  readonly usual: number;
  program(size: number): string;
}

function lines(count: number, line: (i: number) => string): string {
  return Array.from({ length: count }, (_, i) => line(i)).join("\n");
}

/** `%v0` comes from a global, so that nothing folds away. The body leaves its answer in `%result`. */
function main(body: string, before = ""): string {
  return `memref.global @seed : memref<i32> = dense<3>
${before}
func.func @main() {
  %cell = memref.get_global @seed : memref<i32>
  %v0 = memref.load %cell[] : memref<i32>
${body}
  vector.print %result : i32
  return
}`;
}

const finish = (size: number): string => `%result = arith.addi %v${size}, %v0 : i32`;

export const SHAPES: Readonly<Record<string, Shape>> = {
  "many functions": {
    usual: 500,
    program: (size) =>
      main(
        `${lines(size, (i) => `%v${i + 1} = func.call @f${i}(%v${i}, %v0) : (i32, i32) -> i32`)}\n${finish(size)}`,
        lines(
          size,
          (i) => `func.func private @f${i}(%a: i32, %b: i32) -> i32 {
            %k = arith.constant ${i + 2} : i32
            %x = arith.muli %a, %k : i32
            %y = arith.xori %x, %b : i32
            return %y : i32
          }`,
        ),
      ),
  },
  "one long block": {
    usual: 5000,
    program: (size) =>
      main(
        `${lines(size, (i) => `%v${i + 1} = arith.${i % 2 ? "addi" : "muli"} %v${i}, %v${i >> 1} : i32`)}\n${finish(size)}`,
      ),
  },
  "many blocks": {
    usual: 500,
    program: (size) =>
      main(
        `cf.br ^b0(%v0 : i32)
        ${lines(
          size,
          (i) => `^b${i}(%a${i}: i32):
            %odd${i} = arith.trunci %a${i} : i32 to i1
            %n${i} = arith.addi %a${i}, %v0 : i32
            cf.cond_br %odd${i}, ^side${i}, ^b${i + 1}(%n${i} : i32)
          ^side${i}:
            %m${i} = arith.muli %n${i}, %a${i} : i32
            cf.br ^b${i + 1}(%m${i} : i32)`,
        )}
        ^b${size}(%result: i32):`,
      ),
  },
  "one value with many uses": {
    usual: 5000,
    program: (size) =>
      main(`${lines(size, (i) => `%v${i + 1} = arith.${i % 2 ? "addi" : "muli"} %v${i}, %v0 : i32`)}\n${finish(size)}`),
  },
  "many loop nests": {
    usual: 60,
    program: (size) =>
      main(
        `%m0 = memref.alloc() : memref<32x32xi32>
        affine.for %i = 0 to 32 { affine.for %j = 0 to 32 { affine.store %v0, %m0[%i, %j] : memref<32x32xi32> } }
        ${lines(
          size,
          (i) => `%m${i + 1} = memref.alloc() : memref<32x32xi32>
          affine.for %i = 0 to 32 { affine.for %j = 0 to 32 {
            %x = affine.load %m${i}[%j, %i] : memref<32x32xi32>
            %y = arith.addi %x, %v0 : i32
            affine.store %y, %m${i + 1}[%i, %j] : memref<32x32xi32>
          } }`,
        )}
        %result = affine.load %m${size}[1, 2] : memref<32x32xi32>`,
      ),
  },
  "a large dense constant": {
    usual: 500_000,
    program: (size) =>
      main(
        `%table = memref.get_global @table : memref<${size}xi32>
        %place = arith.index_cast %v0 : i32 to index
        %result = memref.load %table[%place] : memref<${size}xi32>`,
        `memref.global constant @table : memref<${size}xi32> = dense<[${Array.from({ length: size }, (_, i) => (i * 7919) % 100_003)}]>`,
      ),
  },
};
