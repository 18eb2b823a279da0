/** Every list of subscripts of a shape, in row-major order. */
export function* points(shape) {
  if (shape.length === 0) yield [];
  else for (const head of points(shape.slice(0, -1))) for (let i = 0; i < shape.at(-1); i++) yield [...head, i];
}

export function position(shape, point) {
  return point.reduce((sum, index, d) => sum * shape[d] + index, 0);
}

export function at({ data, shape }, ...point) {
  return data[position(shape, point)];
}

/** An array whose elements a function computes from their subscripts. */
export function tabulate(shape, element, Data = Float32Array) {
  return { data: Data.from(points(shape), (point) => element(...point)), shape };
}

export function sum(length, term) {
  let total = 0;
  for (let i = 0; i < length; i++) total += term(i);
  return total;
}

/** Small whole numbers, so that every order of summation gives the same float. */
export function randomArray(random, shape, Data = Float32Array) {
  return tabulate(shape, () => random.integer(-9, 9), Data);
}

export function tensorType({ data, shape }) {
  const element = { Float32Array: "f32", Float64Array: "f64", Int32Array: "i32", Int8Array: "i8", Uint8Array: "i1" };
  return `tensor<${[...shape, element[data.constructor.name]].join("x")}>`;
}

/** The elements, with one zero. */
export function elements({ data }) {
  return Array.from(data, (x) => x + 0);
}
