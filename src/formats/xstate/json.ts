import { type AnyNode as Node, parseExpressionAt } from "acorn";
import { Mistake, type Span } from "../../language/diagnostic.ts";
import { inFile } from "../../model/file/source-map.ts";
import { MAX_DEPTH, tooDeep } from "../scxml/draft.ts";

/** A JSON value with its place, which for a field starts at its key. */
export interface Json extends Span {
  /** Missing for an object, an array or null. */
  scalar?: string | number | boolean;
  fields?: Map<string, Json>;
  items?: Json[];
  node: Node;
}

const notJson = (message: string, at: Span): Mistake =>
  new Mistake("syntax", `This is not JSON. ${message}.`, inFile(at));

function jsonOf(node: Node, start: number, depth: number): Json {
  if (depth > MAX_DEPTH) throw tooDeep(node);
  const json: Json = { start, end: node.end, node };
  const inner = (part: Node | null, from = part?.start): Json => {
    if (!part) throw notJson("An item is missing", node);
    return jsonOf(part, from!, depth + 1);
  };
  if (node.type === "ArrayExpression") return { ...json, items: node.elements.map((item) => inner(item)) };
  if (node.type === "ObjectExpression") {
    const fields = node.properties.map((field): [string, Json] => {
      if (field.type !== "Property" || field.computed) throw notJson("A field needs a name", field);
      const key = field.key.type === "Identifier" ? field.key.name : String(inner(field.key).scalar);
      return [key.normalize(), inner(field.value, field.start)];
    });
    return { ...json, fields: new Map(fields) };
  }
  if (node.type === "UnaryExpression" && node.operator === "-")
    return { ...json, scalar: -Number(inner(node.argument).scalar) };
  if (node.type !== "Literal" || node.regex || node.bigint) {
    throw notJson("Code is never run, so guards and actions must be given by name", node);
  }
  const value = node.value as Json["scalar"] | null;
  return { ...json, scalar: typeof value === "string" ? value.normalize() : (value ?? undefined) };
}

/** `JSON.parse` keeps no places. This also lets comments, trailing commas and bare keys through. */
export function parseJson(text: string): Json {
  try {
    const node = parseExpressionAt(text, 0, { ecmaVersion: "latest" });
    const extra = /^(?:[\s;]|\/\/.*)*/.exec(text.slice(node.end))![0].length + node.end;
    if (extra < text.length) throw notJson("There is more after its end", { start: extra, end: extra + 1 });
    return jsonOf(node, node.start, 0);
  } catch (thrown) {
    if (thrown instanceof RangeError || /stack space/.test(String(thrown))) throw tooDeep({ start: 0, end: 0 });
    if (!(thrown instanceof SyntaxError)) throw thrown;
    const { pos } = thrown as SyntaxError & { pos: number };
    throw notJson(thrown.message.replace(/ \(\d+:\d+\)$/, ""), { start: pos, end: pos + 1 });
  }
}

/** The first of these fields that is there. */
export const field = (json: Json | undefined, ...names: string[]): Json | undefined =>
  names.map((name) => json?.fields?.get(name)).find(Boolean);

export const stringOf = (json: Json | undefined): string | undefined =>
  typeof json?.scalar === "string" ? json.scalar : undefined;

/** XState takes one thing wherever it takes a list. */
export const listOf = (json: Json | undefined): Json[] => json?.items ?? (json ? [json] : []);

export const entriesOf = (json: Json | undefined): [string, Json][] => [...(json?.fields ?? [])];

export const isNull = ({ scalar, fields, items }: Json): boolean => scalar === undefined && !fields && !items;
