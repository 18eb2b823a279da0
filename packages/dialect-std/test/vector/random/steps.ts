import { at, ELEMENTS, fit, isFloat, lengthOf, points, positionIn, range, typeOf, widthOf } from "./program.ts";

/** Each step applies one op to `x`, a vector of rank 1 or more, and returns the result with its plain evaluation. */

const unsigned = (number) => BigInt.asUintN(64, number);
const COMBINERS = {
  add: (a, b) => a + b,
  mul: (a, b) => a * b,
  minimumf: Math.min,
  maxnumf: Math.max,
  minsi: (a, b) => (a < b ? a : b),
  maxui: (a, b) => (unsigned(a) > unsigned(b) ? a : b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
};
const INTEGER_KINDS = ["add", "mul", "minsi", "maxui", "and", "or", "xor"];

function combiner(p, element) {
  const kind = p.pick(isFloat(element) ? ["add", "add", "minimumf", "maxnumf"] : INTEGER_KINDS);
  return [kind, (a, b) => fit(element, COMBINERS[kind](a, b))];
}

const orScalar = (shape) => (shape.length > 0 ? shape : undefined);
const mapped = (p, text, shape, element, evaluate) => p.define(text, shape, element, points(shape ?? []).map(evaluate));
const cast = (p, head, x, shape, evaluate) =>
  mapped(p, `${head} : ${typeOf(x)} to ${typeOf({ ...x, shape })}`, shape, x.element, evaluate);
const maskedText = (text, mask, result) =>
  mask ? `vector.mask ${mask.name} { ${text} } : ${typeOf(mask)} -> ${typeOf(result)}` : text;
const maybeMask = (p, shape) => (p.below(3) === 0 ? p.mask(shape) : undefined);

function position(p, x) {
  const numbers = x.shape.slice(0, 1 + p.below(x.shape.length)).map((size) => p.below(size));
  const text = numbers.map((number) => (p.below(2) ? number : p.index(number))).join(", ");
  return { numbers, text, shape: orScalar(x.shape.slice(numbers.length)) };
}

/** A transfer of `shape` somewhere in a new buffer, which it may overrun. */
function transfer(p, { shape, element }, mayBroadcast) {
  const buffer = p.buffer(
    range(shape.length + p.below(2)).map((d) => 1 + p.below(d < shape.length - 1 ? 4 : 12)),
    element,
  );
  const all = range(buffer.shape.length);
  const dims = (p.below(2) ? p.shuffled(all) : all)
    .slice(-shape.length)
    .map((d, i) => (mayBroadcast && i > 0 && p.below(5) === 0 ? -1 : d));
  const start = buffer.shape.map((size) => p.below(size));
  const order = all.flatMap((d) => (dims.includes(d) ? dims.indexOf(d) : []));
  const mask = maybeMask(
    p,
    order.map((i) => shape[i]),
  );
  const inBounds = dims.map((d, i) => d < 0 || (start[d] + shape[i] <= buffer.shape[d] && p.below(2) === 0));
  const map = `affine_map<(${all.map((d) => `d${d}`)}) -> (${dims.map((d) => (d < 0 ? 0 : `d${d}`))})>`;
  const place = (point) => {
    const indices = start.map((index, d) => index + (point[dims.indexOf(d)] ?? 0));
    const isMoved =
      indices.every((index, d) => index < buffer.shape[d]) &&
      (!mask ||
        at(
          mask,
          order.map((i) => point[i]),
        ));
    return isMoved ? positionIn(buffer.shape, indices) : undefined;
  };
  const tail = `${mask ? `, ${mask.name}` : ""} {permutation_map = ${map}, in_bounds = [${inBounds}]}`;
  return { buffer, head: `${buffer.name}[${p.indices(start)}]`, tail, place };
}

/** The three ways in which the lanes of a 1-D vector find their elements. */
function lanewise(p, vector, names) {
  const x = cast(p, `vector.shape_cast ${vector.name}`, vector, [vector.data.length], ([i]) => vector.data[i]);
  const [mode, length, start] = [p.below(3), x.data.length, p.below(3)];
  const [buffer, mask] = [p.buffer([length + 2], x.element), p.mask(x.shape)];
  const offsets =
    mode === 2 &&
    p.input(
      x.shape,
      "i32",
      range(length).map(() => BigInt(p.below(length) - start)),
    );
  const distance = (i) => [i, mask.data.slice(0, i).filter(Boolean).length, offsets && Number(offsets.data[i])][mode];
  const operands = `${buffer.name}[${p.index(start)}]${offsets ? `[${offsets.name}]` : ""}, ${mask.name}, ${x.name}`;
  const types = [buffer.type, ...[offsets, mask, x].filter(Boolean).map(typeOf)].join(", ");
  return {
    x,
    buffer,
    text: `vector.${names[mode]} ${operands} : ${types}`,
    place: (i) => (mask.data[i] ? start + distance(i) : undefined),
  };
}

function stored(p, buffer, x, place) {
  for (const [i, point] of points(x.shape).entries()) {
    if (place(point) !== undefined) buffer.data[place(point)] = x.data[i];
  }
  return p.load(buffer);
}

export const STEPS = {
  arithmetic(p, x) {
    const [y, kind] = [p.input(x.shape, x.element), p.pick(["add", "mul"])];
    const text = `arith.${kind}${isFloat(x.element) ? "f" : "i"} ${x.name}, ${y.name} : ${typeOf(x)}`;
    return mapped(p, text, x.shape, x.element, (point) => COMBINERS[kind](at(x, point), at(y, point)));
  },
  select(p, x) {
    const [mask, y] = [p.mask(x.shape), p.input(x.shape, x.element)];
    p.print(mask);
    const text = `arith.select ${mask.name}, ${x.name}, ${y.name} : ${typeOf(mask)}, ${typeOf(x)}`;
    return mapped(p, text, x.shape, x.element, (point) => at(at(mask, point) ? x : y, point));
  },
  resize(p, x) {
    const element = p.pick(ELEMENTS.filter((each) => each !== x.element && each[0] === x.element[0]));
    const [narrows, widens] = isFloat(element) ? ["truncf", "extf"] : ["trunci", "extsi"];
    const op = widthOf(element) < widthOf(x.element) ? narrows : widens;
    return p.define(`arith.${op} ${x.name} : ${typeOf(x)} to ${typeOf({ ...x, element })}`, x.shape, element, x.data);
  },
  bitcast(p, x) {
    if (isFloat(x.element)) return x;
    const [from, row] = [widthOf(x.element), x.shape.at(-1) * widthOf(x.element)];
    const to = p.pick([8, 16, 32, 64].filter((width) => row % width === 0));
    const bits = x.data.reduceRight((all, number) => (all << BigInt(from)) | BigInt.asUintN(from, number), 0n);
    const result = { shape: [...x.shape.slice(0, -1), row / to], element: `i${to}` };
    const text = `vector.bitcast ${x.name} : ${typeOf(x)} to ${typeOf(result)}`;
    return mapped(p, text, result.shape, result.element, (_, i) => bits >> BigInt(i * to));
  },
  loop(p, x) {
    const [y, type, id] = [p.input(x.shape, x.element), typeOf(x), p.count++];
    const head = `scf.for %i${id} = ${p.index(0)} to ${p.index(2)} step ${p.index(1)} iter_args(%s${id} = ${x.name})`;
    const body = `%n${id} = arith.add${isFloat(x.element) ? "f" : "i"} %s${id}, ${y.name} : ${type}`;
    const evaluate = (_, i) => fit(x.element, x.data[i] + y.data[i]) + y.data[i];
    return mapped(p, `${head} -> ${type} {\n${body}\nscf.yield %n${id} : ${type}\n}`, x.shape, x.element, evaluate);
  },
  call(p, x) {
    const [y, type, symbol] = [p.input(x.shape, x.element), typeOf(x), `@second${p.count++}`];
    const body = `cf.br ^next(%y : ${type})\n^next(%z: ${type}):\nreturn %z : ${type}`;
    p.globals.push(`func.func ${symbol}(%x: ${type}, %y: ${type}) -> ${type} {\n${body}\n}`);
    return p.define(
      `func.call ${symbol}(${y.name}, ${x.name}) : (${type}, ${type}) -> ${type}`,
      x.shape,
      x.element,
      x.data,
    );
  },
  broadcast(p, x) {
    const shape = [2, ...x.shape.map((size) => (size === 1 ? 1 + p.below(4) : size))];
    return cast(p, `vector.broadcast ${x.name}`, x, shape, ([, ...point]) =>
      at(
        x,
        point.map((i, d) => i % x.shape[d]),
      ),
    );
  },
  transpose(p, x) {
    const order = p.shuffled(range(x.shape.length));
    const evaluate = (point) =>
      at(
        x,
        point.map((_, d) => point[order.indexOf(d)]),
      );
    return cast(
      p,
      `vector.transpose ${x.name}, [${order}]`,
      x,
      order.map((d) => x.shape[d]),
      evaluate,
    );
  },
  shuffle(p, x) {
    const y = p.input([1 + p.below(6), ...x.shape.slice(1)], x.element);
    const mask = range(1 + p.below(7)).map(() => p.below(x.shape[0] + y.shape[0]));
    const text = `vector.shuffle ${x.name}, ${y.name} [${mask}] : ${typeOf(x)}, ${typeOf(y)}`;
    const evaluate = ([i, ...rest]) =>
      mask[i] < x.shape[0] ? at(x, [mask[i], ...rest]) : at(y, [mask[i] - x.shape[0], ...rest]);
    return mapped(p, text, [mask.length, ...x.shape.slice(1)], x.element, evaluate);
  },
  interleave(p, x) {
    const [y, shape] = [p.input(x.shape, x.element), [...x.shape.slice(0, -1), 2 * x.shape.at(-1)]];
    const text = `vector.interleave ${x.name}, ${y.name} : ${typeOf(x)} -> ${typeOf({ ...x, shape })}`;
    return p.define(
      text,
      shape,
      x.element,
      x.data.flatMap((number, i) => [number, y.data[i]]),
    );
  },
  extract(p, x) {
    const { numbers, text, shape } = position(p, x);
    const types = `${typeOf({ ...x, shape })} from ${typeOf(x)}`;
    return mapped(p, `vector.extract ${x.name}[${text}] : ${types}`, shape, x.element, (point) =>
      at(x, [...numbers, ...point]),
    );
  },
  insert(p, x) {
    const { numbers, text, shape } = position(p, x);
    const y = p.input(shape, x.element);
    const evaluate = (point) =>
      numbers.every((i, d) => i === point[d]) ? at(y, point.slice(numbers.length)) : at(x, point);
    return mapped(
      p,
      `vector.insert ${y.name}, ${x.name}[${text}] : ${typeOf(y)} into ${typeOf(x)}`,
      x.shape,
      x.element,
      evaluate,
    );
  },
  slices(p, x) {
    const sizes = x.shape.map((size) => 1 + p.below(size));
    const [from, to] = [0, 1].map(() => sizes.map((size, d) => p.below(x.shape[d] - size + 1)));
    const strides = `strides = [${sizes.map(() => 1)}]`;
    const head = `vector.extract_strided_slice ${x.name} {offsets = [${from}], sizes = [${sizes}], ${strides}}`;
    const y = cast(p, head, x, sizes, (point) =>
      at(
        x,
        point.map((i, d) => i + from[d]),
      ),
    );
    const text = `vector.insert_strided_slice ${y.name}, ${x.name} {offsets = [${to}], ${strides}}`;
    return mapped(p, `${text} : ${typeOf(y)} into ${typeOf(x)}`, x.shape, x.element, (point) => {
      const inner = point.map((i, d) => i - to[d]);
      return inner.every((i, d) => i >= 0 && i < sizes[d]) ? at(y, inner) : at(x, point);
    });
  },
  reduction(p, x) {
    if (x.shape.length > 1) return x;
    const [[kind, combine], acc, mask] = [combiner(p, x.element), p.input(undefined, x.element), maybeMask(p, x.shape)];
    const text = `vector.reduction <${kind}>, ${x.name}, ${acc.name} : ${typeOf(x)} into ${x.element}`;
    const selected = x.data.filter((_, i) => !mask || mask.data[i]);
    return p.define(maskedText(text, mask, acc), undefined, x.element, [selected.reduce(combine, acc.data[0])]);
  },
  multiReduction(p, x) {
    const dims = range(x.shape.length).filter((d) => p.below(2) || d === x.data.length % x.shape.length);
    const kept = (list) => list.filter((_, d) => !dims.includes(d));
    const [[kind, combine], mask] = [combiner(p, x.element), maybeMask(p, x.shape)];
    const acc = p.input(orScalar(kept(x.shape)), x.element);
    const data = [...acc.data];
    for (const point of points(x.shape).filter((point) => !mask || at(mask, point))) {
      const i = positionIn(kept(x.shape), kept(point));
      data[i] = combine(data[i], at(x, point));
    }
    const text = `vector.multi_reduction <${kind}>, ${x.name}, ${acc.name} [${dims}] : ${typeOf(x)} to ${typeOf(acc)}`;
    return p.define(maskedText(text, mask, acc), acc.shape, x.element, data);
  },
  scan(p, x) {
    const [[kind, combine], dim, inclusive] = [combiner(p, x.element), p.below(x.shape.length), p.below(2) === 1];
    const initial = p.input(x.shape.toSpliced(dim, 1), x.element);
    const text = `vector.scan <${kind}>, ${x.name}, ${initial.name} {reduction_dim = ${dim}, inclusive = ${inclusive}}`;
    const result = mapped(p, `${text} : ${typeOf(x)}, ${typeOf(initial)}`, x.shape, x.element, (point) => {
      const terms = range(point[dim] + Number(inclusive)).map((i) => at(x, point.with(dim, i)));
      return (inclusive ? terms : [at(initial, point.toSpliced(dim, 1)), ...terms]).reduce(combine);
    });
    p.lines.push(p.lines.pop().replace(" =", ":2 ="));
    return { ...result, name: `${result.name}#0` };
  },
  outerProduct(p, x) {
    if (x.shape.length > 1 || x.element === "f64") return x;
    const y = p.input(p.shape(1), x.element);
    const [acc, mask] = [p.input([...x.shape, ...y.shape], x.element), maybeMask(p, [...x.shape, ...y.shape])];
    const text = `vector.outerproduct ${x.name}, ${y.name}, ${acc.name} : ${typeOf(x)}, ${typeOf(y)}`;
    // A double holds the product of two floats exactly.
    const evaluate = ([i, j], k) => (!mask || mask.data[k] ? x.data[i] * y.data[j] + acc.data[k] : acc.data[k]);
    return mapped(p, maskedText(text, mask, acc), acc.shape, x.element, evaluate);
  },
  contract(p, x) {
    const roles = x.shape.map((_, d) =>
      d === x.data.length % x.shape.length ? "sum" : p.pick(["sum", "batch", "lhs"]),
    );
    const dims = p.shuffled([
      ...roles.map((role, d) => ({ role, size: x.shape[d], d })),
      ...range(p.below(2)).map(() => ({ role: "rhs", size: 1 + p.below(5) })),
    ]);
    const having = (...wanted) => p.shuffled(range(dims.length).filter((i) => wanted.includes(dims[i].role)));
    const maps = [
      x.shape.map((_, d) => dims.findIndex((dim) => dim.d === d)),
      having("sum", "batch", "rhs"),
      having("batch", "lhs", "rhs"),
    ];
    const space = dims.map(({ size }) => size);
    const [y, acc] = maps.slice(1).map((map) => p.input(orScalar(map.map((i) => space[i])), x.element));
    // Upstream adds the accumulator last where its lowering ends in the product of a matrix and a vector.
    const sums = having("sum");
    const last = [...maps[0], ...maps[1]].findLast((i) => dims[i].role.endsWith("hs"));
    const isLast = sums.length === 1 && last < sums[0];
    const data = acc.data.map((number) => (isLast ? fit(x.element, 0) : number));
    for (const point of points(space)) {
      const [left, right, out] = maps.map((map) => map.map((i) => point[i]));
      const i = positionIn(acc.shape ?? [], out);
      data[i] = fit(x.element, data[i] + fit(x.element, at(x, left) * at(y, right)));
    }
    const texts = maps.map((map) => `affine_map<(${space.map((_, i) => `d${i}`)}) -> (${map.map((i) => `d${i}`)})>`);
    const iterators = dims.map(({ role }) => (role === "sum" ? '"reduction"' : '"parallel"'));
    const head = `vector.contract {indexing_maps = [${texts}], iterator_types = [${iterators}]}`;
    const text = `${head} ${x.name}, ${y.name}, ${acc.name} : ${typeOf(x)}, ${typeOf(y)} into ${typeOf(acc)}`;
    return p.define(text, acc.shape, x.element, isLast ? data.map((sum, i) => sum + acc.data[i]) : data);
  },
  transferRead(p, x) {
    const [{ buffer, head, tail, place }, padding] = [transfer(p, x, true), p.input(undefined, x.element)];
    const text = `vector.transfer_read ${head}, ${padding.name}${tail} : ${buffer.type}, ${typeOf(x)}`;
    return mapped(p, text, x.shape, x.element, (point) => buffer.data[place(point)] ?? padding.data[0]);
  },
  transferWrite(p, x) {
    const { buffer, head, tail, place } = transfer(p, x, false);
    p.lines.push(`vector.transfer_write ${x.name}, ${head}${tail} : ${typeOf(x)}, ${buffer.type}`);
    return stored(p, buffer, x, place);
  },
  maskedRead(p, vector) {
    const { x, buffer, text, place } = lanewise(p, vector, ["maskedload", "expandload", "gather"]);
    return mapped(p, `${text} into ${typeOf(x)}`, x.shape, x.element, ([i]) => buffer.data[place(i)] ?? x.data[i]);
  },
  maskedWrite(p, vector) {
    const { x, buffer, text, place } = lanewise(p, vector, ["maskedstore", "compressstore", "scatter"]);
    p.lines.push(text);
    return stored(p, buffer, x, ([i]) => place(i));
  },
};

/** Adds a chain of steps that starts with a given one, and prints each result. */
export function addChain(p, first, steps = Object.values(STEPS)) {
  let x = p.input(p.shape(), p.pick(ELEMENTS));
  for (const step of [first, p.pick(steps), p.pick(steps)]) {
    x = step(p, x);
    p.print(x);
    if (!x.shape || lengthOf(x.shape) > 100) return;
  }
}
