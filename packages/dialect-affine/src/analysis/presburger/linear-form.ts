/**
 * `[c, a0, a1, ...]` stands for `c + a0 * x0 + a1 * x1 + ...`; coefficients past the end are zero. An entry that
 * left the range of exact integers is `NaN`, so an overflow cannot pass for a number.
 */
export type LinearForm = readonly number[];

/** The number itself if it is an exact integer, and `NaN` if not. */
export function exactly(value: number): number {
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value + 0 : Number.NaN;
}

export function constantForm(value: number | bigint): LinearForm {
  return [exactly(Number(value))];
}

export function variableForm(variable: number): LinearForm {
  const form: number[] = new Array(variable + 2).fill(0);
  form[variable + 1] = 1;
  return form;
}

export function coefficientOf(form: LinearForm, variable: number): number {
  return form[variable + 1] ?? 0;
}

/** `p * a + q * b` */
export function combineForms(p: number, a: LinearForm, q: number, b: LinearForm): number[] {
  const result: number[] = [];
  for (let i = 0; i < a.length || i < b.length; i++)
    result.push(exactly(exactly(p * (i < a.length ? a[i] : 0)) + exactly(q * (i < b.length ? b[i] : 0))));
  return result;
}

export function addForms(a: LinearForm, b: LinearForm | number): LinearForm {
  return combineForms(1, a, 1, typeof b === "number" ? [b] : b);
}

export function subtractForms(a: LinearForm, b: LinearForm | number): LinearForm {
  return combineForms(1, a, -1, typeof b === "number" ? [b] : b);
}

export function scaleForm(form: LinearForm, factor: number): LinearForm {
  return combineForms(factor, form, 0, []);
}

export function hasOverflowed(form: LinearForm): boolean {
  for (let i = 0; i < form.length; i++) if (Number.isNaN(form[i])) return true;
  return false;
}

/** The value of a form in which no variable occurs. */
export function constantOfForm(form: LinearForm): number | undefined {
  return form.every((entry, i) => i === 0 || entry === 0) && !Number.isNaN(form[0]) ? form[0] : undefined;
}

/** A text that two forms share exactly if they are equal. */
export function formKey(form: LinearForm): string {
  let length = form.length;
  while (length > 1 && form[length - 1] === 0) length--;
  return form.slice(0, length).join();
}

/** The greatest common divisor of the variables' coefficients; 0 for a constant. */
export function contentOf(form: LinearForm): number {
  let divisor = 0;
  for (let i = 1; i < form.length && divisor !== 1; i++) {
    let rest = Math.abs(form[i]);
    while (rest > 0) {
      const next = divisor % rest;
      divisor = rest;
      rest = next;
    }
  }
  return divisor;
}

/** `floor(a / b)` for a positive `b`, without the rounding of a float division. */
export function floorQuotient(a: number, b: number): number {
  const remainder = a % b;
  return (a - remainder) / b - (remainder < 0 ? 1 : 0);
}
