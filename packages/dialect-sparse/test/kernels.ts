import { encodingFor, SparseTensor, sparseFormat } from "@terrace-ir/dialect-sparse";

const NAMES = ["i", "j", "k", "l"];

export function shuffled(random, items) {
  return items
    .map((item) => [random.next(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** Any order of dimensions, with blocks, coordinate lists, loose and unordered levels, and any widths. */
export function randomFormat(random, rank) {
  let axes = shuffled(random, NAMES.slice(0, rank));
  if (random.chance(0.2)) {
    const blocked = axes.filter(() => random.chance(0.7)).map((name) => [name, random.pick([2, 3])]);
    const whole = axes.map((name) => [name, blocked.find(([each]) => each === name)?.[1]]);
    axes = [
      ...whole.map(([name, size]) => (size ? `${name} floordiv ${size}` : name)),
      ...blocked.map(([name, size]) => `${name} mod ${size}`),
    ];
  }
  const listFrom = axes.length > 1 && random.chance(0.2) ? random.integer(0, axes.length - 2) : axes.length;
  const extra = random.chance(0.15) ? ["nonordered"] : [];
  const soa = random.chance(0.5) ? ["soa"] : [];
  const types = axes.map((_, l) => {
    if (l < listFrom)
      return random.pick(["dense", "dense", "compressed", "compressed", "compressed", "loose_compressed"]);
    const properties = [...(l < axes.length - 1 ? ["nonunique"] : []), ...extra, ...(l > listFrom ? soa : [])];
    return (l === listFrom ? "compressed" : "singleton") + (properties.length > 0 ? `(${properties})` : "");
  });
  const [posWidth, crdWidth] = [random.pick([0, 16, 32]), random.pick([0, 8, 32, 64])];
  return sparseFormat(`(${NAMES.slice(0, rank)}) -> (${axes.map((axis, l) => `${axis} : ${types[l]}`)})`, {
    posWidth,
    crdWidth,
  });
}

export function tensorType(rank, format, element = "i32") {
  return `tensor<${"?x".repeat(rank)}${element}${format ? `, ${encodingFor(format)}` : ""}>`;
}

export function* points(shape) {
  const product = (sizes) => sizes.reduce((all, size) => all * size, 1);
  for (let place = 0; place < product(shape); place++) {
    yield shape.map((size, d) => Math.floor(place / product(shape.slice(d + 1))) % size);
  }
}

export function placeOf(shape, at) {
  return at.reduce((outer, coordinate, d) => outer * shape[d] + coordinate, 0);
}

/** Small integers, of which about `density` are not zero. Some leading coordinates have no entries at all. */
export function randomDense(random, shape, density) {
  const emptyRows = Array.from({ length: shape[0] ?? 0 }, () => random.chance(0.25));
  const draw = ([row]) => (!emptyRows[row] && random.chance(density) ? random.pick([-3, -2, -1, 1, 2, 3, 4, 5]) : 0);
  return { data: Int32Array.from(points(shape), draw), shape };
}

export function toSparse({ data, shape }, format, element = "i32") {
  const stored = [...points(shape)].filter((_, place) => data[place] !== 0);
  const coordinates = shape.map((_, d) => stored.map((at) => at[d]));
  return SparseTensor.fromTriplets({ shape, coordinates, values: data.filter(Boolean) }, { format, element });
}

const BINARY = {
  addi: (x, y) => (x + y) | 0,
  subi: (x, y) => (x - y) | 0,
  muli: Math.imul,
  andi: (x, y) => x & y,
  ori: (x, y) => x | y,
  xori: (x, y) => x ^ y,
  maxsi: Math.max,
  minsi: Math.min,
};

/** An expression as the lines of a body, and as a function of the operands' elements and the loops' counters. */
function randomBody(random, inputCount, loopCount, accumulation) {
  const lines = [];
  const emit = (text, run) => ({ name: `%v${lines.push(`%v${lines.length + 1} = ${text}`)}`, run });
  const constant = (value) => emit(`arith.constant ${value} : i32`, () => value);
  const binary = (op, x, y) =>
    emit(`arith.${op} ${x.name}, ${y.name} : i32`, (...at) => BINARY[op](x.run(...at), y.run(...at)));
  const operand = (t) => ({ name: `%e${t}`, run: (elements) => elements[t] });
  const decorate = (x) => {
    switch (random.integer(0, 15)) {
      case 0:
        return binary(random.pick(["muli", "addi", "maxsi"]), x, constant(random.integer(0, 2)));
      case 1:
        return emit(`math.absi ${x.name} : i32`, (...at) => Math.abs(x.run(...at)));
      case 2:
        return emit(`arith.divsi ${x.name}, ${constant(2).name} : i32`, (...at) => (x.run(...at) / 2) | 0);
      case 3: {
        const loop = random.integer(0, loopCount - 1);
        const counter = emit(
          `arith.index_cast ${emit(`linalg.index ${loop} : index`).name} : index to i32`,
          (_, at) => at[loop],
        );
        return binary(random.pick(["muli", "addi"]), x, counter);
      }
      case 4: {
        const [other, predicate] = [operand(random.integer(0, inputCount - 1)), random.pick(["sgt", "sge"])];
        const condition = emit(`arith.cmpi ${predicate}, ${other.name}, ${x.name} : i32`);
        const holds = (...at) => other.run(...at) + Number(predicate === "sge") > x.run(...at);
        const [fallback, value] = ((each) => [constant(each), each])(random.integer(0, 1));
        return emit(`arith.select ${condition.name}, ${x.name}, ${fallback.name} : i32`, (...at) =>
          holds(...at) ? x.run(...at) : value,
        );
      }
      case 5: {
        const region = `{ ^bb0(%x: i32): %keep = arith.cmpi sgt, %x, ${constant(1).name} : i32 sparse_tensor.yield %keep : i1 }`;
        return emit(`sparse_tensor.select ${x.name} : i32 ${region}`, (...at) => (x.run(...at) > 1 ? x.run(...at) : 0));
      }
      default:
        return x;
    }
  };
  const terms = Array.from({ length: inputCount }, (_, t) => decorate(operand(t)));
  while (terms.length > 1) {
    const [x, y] = terms.splice(random.integer(0, terms.length - 2), 2);
    terms.push(decorate(binary(random.pick(["addi", "addi", "muli", "muli", ...Object.keys(BINARY)]), x, y)));
  }
  const [term, old] = [terms[0], operand(inputCount)];
  const root = !accumulation
    ? term
    : accumulation === "alternating"
      ? binary("subi", term, old)
      : binary(accumulation, old, term);
  return { text: [...lines, `linalg.yield ${root.name} : i32`].join("\n    "), run: root.run };
}

/** A subscript is a loop, or sometimes a constant or a sum of two loops. */
function randomSubscripts(random, loops) {
  const chosen = shuffled(random, loops).slice(0, random.integer(1, Math.min(3, loops.length)));
  return chosen.map((loop) => {
    if (random.chance(0.88)) return [[loop, 1]];
    return random.chance(0.25)
      ? []
      : [
          [loop, random.pick([1, 1, 2])],
          [random.pick(loops), 1],
        ];
  });
}

/** A `linalg.generic` on tensors of any size and format, with inputs for it and the dense result that it must give. */
export function randomKernel(random) {
  const loops = [...Array(random.integer(1, 4)).keys()];
  const kept = shuffled(random, loops).slice(0, random.integer(0, Math.min(3, loops.length)));
  const inputs = Array.from({ length: random.pick([1, 2, 2, 2, 3, 3, 5]) }, () => randomSubscripts(random, loops));
  const output = kept.map((loop) => [[loop, 1]]);
  const isPlain = (subscript) => subscript.length === 1;
  const unsized = loops.filter(
    (loop) => ![...inputs, output].flat().some((each) => isPlain(each) && each[0][0] === loop),
  );
  if (unsized.length > 0) inputs.push(unsized.map((loop) => [[loop, 1]]));
  const operands = [...inputs, output].map((subscripts, t) => {
    const isSparse = subscripts.length > 0 && (t === 0 || random.chance(0.65));
    return { subscripts, format: isSparse ? randomFormat(random, subscripts.length) : undefined };
  });
  const reduces = kept.length < loops.length || random.chance(0.25);
  const accumulation =
    reduces && random.pick(["addi", "addi", "addi", "addi", "subi", "xori", "maxsi", "muli", "alternating"]);
  const body = randomBody(random, inputs.length, loops.length, accumulation);
  const isFresh = random.chance(0.6);

  const types = operands.map(({ subscripts, format }) => tensorType(subscripts.length, format));
  const spell = (subscript) => subscript.map(([loop, factor]) => `d${loop} * ${factor}`).join(" + ") || "1";
  const maps = operands.map(
    ({ subscripts }) => `affine_map<(${loops.map((loop) => `d${loop}`)}) -> (${subscripts.map(spell)})>`,
  );
  const iterators = loops.map((loop) => (kept.includes(loop) ? '"parallel"' : '"reduction"'));
  const [last, type] = [inputs.length, types.at(-1)];
  const sizes = kept.map(
    (_, d) => `%c${d} = arith.constant ${d} : index\n  %n${d} = tensor.dim %a${last}, %c${d} : ${type}`,
  );
  const source = `func.func @kernel(${types.map((each, t) => `%a${t}: ${each}`).join(", ")}) -> ${type} {
  ${sizes.join("\n  ")}
  %fresh = tensor.empty(${kept.map((_, d) => `%n${d}`)}) : ${type}
  %result = linalg.generic {indexing_maps = [${maps}], iterator_types = [${iterators}]}
      ins(${inputs.map((_, t) => `%a${t}`)} : ${types.slice(0, -1)}) outs(${isFresh ? "%fresh" : `%a${last}`} : ${type}) {
  ^bb0(${types.map((_, t) => `%e${t}: i32`)}):
    ${body.text}
  } -> ${type}
  return %result : ${type}
}`;

  function trial(density, largest) {
    const extents = loops.map(() => (random.chance(0.04) ? 0 : random.integer(1, largest)));
    const evaluate = (subscript, at) =>
      subscript.length === 0 ? 1 : subscript.reduce((sum, [loop, factor]) => sum + at[loop] * factor, 0);
    const sizeOf = (subscript) => (isPlain(subscript) ? extents[subscript[0][0]] : evaluate(subscript, extents) + 1);
    const dense = operands.map(({ subscripts }) => randomDense(random, subscripts.map(sizeOf), density));
    const expected = { ...dense[last], data: dense[last].data.map((value) => (isFresh ? 0 : value)) };
    for (const at of points(extents)) {
      const places = operands.map(({ subscripts }, t) =>
        placeOf(
          dense[t].shape,
          subscripts.map((each) => evaluate(each, at)),
        ),
      );
      expected.data[places[last]] = body.run(
        places.map((place, t) => (t === last ? expected : dense[t]).data[place]),
        at,
      );
    }
    return {
      args: dense.map((array, t) => (operands[t].format ? toSparse(array, operands[t].format) : array)),
      expected,
    };
  }
  return { source, trial, loopCount: loops.length };
}
