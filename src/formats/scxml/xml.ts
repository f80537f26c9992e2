import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { Mistake, type Span } from "../../language/diagnostic.ts";
import { inFile } from "../../model/file/source-map.ts";
import { MAX_DEPTH, tooDeep, unfenced } from "./draft.ts";

export const SCXML = "http://www.w3.org/2005/07/scxml";

/** For what a chart has and SCXML has not: layout, notes and types. */
export const OURS = "urn:countertrace:scxml";

/** An XML element. Its name and those of its attributes have no prefix if they are SCXML's, and `ct:` if they are ours. */
export interface Tag extends Span {
  name: string;
  attributes: Map<string, string>;
  children: Tag[];
  text: string;
}

function tagOf(element: XmlElement, outer: ReadonlyMap<string, string>, depth: number): Tag {
  if (depth > MAX_DEPTH) throw tooDeep(element);
  const written = Object.entries(element.attributes);
  const declared = written.flatMap(([name, uri]) => (/^xmlns(:|$)/.test(name) ? [[name.slice(6), uri] as const] : []));
  const spaces = declared.length > 0 ? new Map([...outer, ...declared]) : outer;
  const known = (name: string): string => {
    const [prefix, local] = name.split(":");
    const space = local && spaces.get(prefix);
    return space === SCXML ? local : space === OURS ? `ct:${local}` : space && prefix === "ct" ? `_${name}` : name;
  };
  const inner = element.children.filter((child) => child instanceof XmlElement);
  return {
    name: known(element.name),
    attributes: new Map(written.map(([name, value]) => [known(name), value.normalize()])),
    children: inner.map((child) => tagOf(child, spaces, depth + 1)),
    text: inner.length > 0 ? "" : element.text.normalize(),
    start: element.start,
    end: element.end,
  };
}

export function parseTags(text: string): Tag {
  // Pasted text often has a blank line or a comment above its declaration, which XML forbids.
  const body = unfenced(text).replace(/<\?xml\s[^<>]*>/, (declaration) => declaration.replace(/./g, " "));
  try {
    return tagOf(parseXml(body, { includeOffsets: true }).root!, new Map(), 0);
  } catch (thrown) {
    if (thrown instanceof RangeError) throw tooDeep({ start: 0, end: 0 });
    if (!(thrown instanceof XmlError)) throw thrown;
    const start = [...body].slice(0, thrown.pos).join("").length;
    const message = `This is not well-formed XML. ${thrown.message.split(" (line ")[0]}.`;
    throw new Mistake("syntax", message, inFile({ start, end: start + 1 }));
  }
}

/** An attribute's value, where a blank one counts as none. */
export const attribute = (tag: Tag, name: string): string | undefined => tag.attributes.get(name)?.trim() || undefined;

export const childrenNamed = (tag: Tag, ...names: string[]): Tag[] =>
  tag.children.filter(({ name }) => names.includes(name));

/** What editors keep in a file about their own drawing. */
export const isDecoration = ({ name }: Tag): boolean => /^ct:|:(?:editorinfo|layout|metadata)$/.test(name);

/** An element to write. Attributes that are undefined are left out. */
export interface Markup {
  name: string;
  attributes: Record<string, string | undefined>;
  content: Markup[] | string;
}

export const markup = (
  name: string,
  attributes: Markup["attributes"] = {},
  content: Markup["content"] = [],
): Markup => ({
  name,
  attributes,
  content,
});

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;" };

/** XML has no way to write most control characters. */
const escaped = (text: string): string =>
  text.replace(/[&<>"\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, (character) => ENTITIES[character] ?? " ");

export function printMarkup({ name, attributes, content }: Markup, indent = ""): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : [` ${key}="${escaped(value)}"`],
  );
  const opening = `${indent}<${name}${pairs.join("")}`;
  if (content.length === 0) return `${opening}/>\n`;
  if (typeof content === "string") return `${opening}>${escaped(content).replaceAll("&quot;", '"')}</${name}>\n`;
  return `${opening}>\n${content.map((child) => printMarkup(child, `${indent}  `)).join("")}${indent}</${name}>\n`;
}
