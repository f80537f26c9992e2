/** A string is a value of an enumeration, and an array is a list. */
export type Value = Scalar | Value[] | Tuple;

export type Scalar = boolean | number | string;

/** With `fields`, which are sorted, it is a record. */
export interface Tuple {
  items: Value[];
  fields?: string[];
}

export const isTuple = (value: Value): value is Tuple => typeof value === "object" && !Array.isArray(value);

/** Where a field stands in a record, or -1. The fields of a plain tuple are called 0, 1 and so on. */
export const positionOf = (field: string, { items, fields }: { items: unknown[]; fields?: string[] }): number =>
  (fields ?? items.map((_, i) => String(i))).indexOf(field);

export function sameValue(a: Value, b: Value): boolean {
  if (typeof a !== "object" || typeof b !== "object") return a === b;
  const [left, right] = [a, b].map((value) => (isTuple(value) ? value.items : value));
  return left.length === right.length && left.every((item, i) => sameValue(item, right[i]));
}

/** `(a, b)`, or `{x: a, y: b}` for a record. */
export const showTuple = (items: string[], fields?: string[]): string =>
  fields ? `{${items.map((item, i) => `${fields[i]}: ${item}`).join(", ")}}` : `(${items.join(", ")})`;

export function showValue(value: Value): string {
  if (typeof value !== "object") return String(value);
  return isTuple(value) ? showTuple(value.items.map(showValue), value.fields) : `[${value.map(showValue).join(", ")}]`;
}

/** The dotted parts of a message: none for a bare one, and one for each item of a tuple. */
export function partsOf(payload: Value | undefined): Value[] {
  if (payload === undefined) return [];
  return isTuple(payload) && !payload.fields ? payload.items : [payload];
}

export const showMessage = (channel: string, payload: Value | undefined): string =>
  [channel, ...partsOf(payload).map(showValue)].join(".");
