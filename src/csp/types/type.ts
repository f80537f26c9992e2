export type Type = Variable | Shape;

/** `level` is the depth of the definition that owns it, or infinite once that has been generalised. */
export interface Variable {
  level: number;
  is?: Type;
}

/**
 * `name` is a datatype, a built-in type, or one of these, which no name can be:
 * `{}` a set, `<>` a sequence, `()` a tuple, `->` a function with its result last, `.` units joined by dots,
 * `=>` a channel or constructor that lacks some fields, with what it then becomes last.
 */
export interface Shape {
  name: string;
  parts: Type[];
}

export const shape = (name: string, ...parts: Type[]): Shape => ({ name, parts });
export const [INT, BOOL, CHAR, EVENT, PROC] = ["Int", "Bool", "Char", "Event", "Proc"].map((name) => shape(name));
export const setOf = (member: Type): Shape => shape("{}", member);
export const sequenceOf = (item: Type): Shape => shape("<>", item);
export const EVENTS = setOf(EVENT);

function resolve(type: Type): Type {
  let end = type;
  while ("level" in end && end.is) end = end.is;
  if (end !== type) (type as Variable).is = end;
  return end;
}

/** Undefined while nothing is known. */
export function shapeOf(type: Type): Shape | undefined {
  const end = resolve(type);
  return "name" in end ? end : undefined;
}

export const joined = (units: Type[]): Type => (units.length === 1 ? units[0] : shape(".", ...units));
export const unitsOf = (type: Shape): Shape[] => (type.name === "." ? (type.parts.map(shapeOf) as Shape[]) : [type]);
export const lacking = (fields: Type[], result: Type): Type =>
  fields.length > 0 ? shape("=>", ...fields, result) : result;

function variablesOf(type: Type): Variable[] {
  const all = new Set([resolve(type)]);
  for (const inner of all) if ("parts" in inner) for (const part of inner.parts) all.add(resolve(part));
  return [...all].filter((inner) => "level" in inner);
}

/** `met` has the pairs already compared, since types share their parts. */
export function unify(left: Type, right: Type, met = new Map<Type, Type[]>()): boolean {
  const [a, b] = [resolve(left), resolve(right)];
  if (a === b || met.get(a)?.includes(b)) return true;
  if ("level" in a) {
    const variables = variablesOf(b);
    if (variables.includes(a)) return false;
    for (const variable of variables) variable.level = Math.min(variable.level, a.level);
    a.is = b;
    return true;
  }
  if ("level" in b) return unify(b, a, met);
  met.set(a, [...(met.get(a) ?? []), b]);
  return (
    a.name === b.name && a.parts.length === b.parts.length && a.parts.every((part, i) => unify(part, b.parts[i], met))
  );
}

export function generalise(type: Type, level: number): void {
  for (const variable of variablesOf(type)) if (variable.level > level) variable.level = Infinity;
}

/** A copy with fresh variables for the generalised ones. `grow` is told of each node that it makes. */
export function instantiate(type: Type, level: number, grow: () => void): Type {
  const copies = new Map<Type, Type>();
  const copy = (inner: Type): Type => {
    const end = resolve(inner);
    if ("level" in end ? end.level < Infinity : end.parts.length === 0) return end;
    grow();
    if (!copies.has(end)) copies.set(end, "level" in end ? { level } : shape(end.name, ...end.parts.map(copy)));
    return copies.get(end)!;
  };
  return copy(type);
}

/** In the notation of a type annotation. `letters` keeps the names of variables across the types of one message. */
export function describe(type: Type, letters: Variable[], depth = 0): string {
  const end = resolve(type);
  if ("level" in end)
    return String.fromCharCode(97 + ((letters.includes(end) ? letters.indexOf(end) : letters.push(end) - 1) % 26));
  if (depth > 4) return "...";
  const parts = end.parts.map((part) => describe(part, letters, depth + 1));
  if (end.name === "->") return `(${parts.slice(0, -1).join(", ")}) -> ${parts.at(-1)}`;
  if (end.name === "." || end.name === "=>") return parts.join(end.name);
  return parts.length > 0 ? end.name[0] + parts.join(", ") + end.name[1] : end.name;
}
