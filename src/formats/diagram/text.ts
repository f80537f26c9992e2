/** The names that people use to get punctuation past the two notations. */
const ENTITIES = new Map(
  Object.entries({
    amp: "&",
    apos: "'",
    ast: "*",
    colon: ":",
    gt: ">",
    lt: "<",
    nbsp: " ",
    num: "#",
    quot: '"',
    semi: ";",
  }),
);

const BREAK = /\\[nlr]|<br\s*\/?>/i;
const STYLING = /<\/?(?:b|i|u|em|strong|small|code|center)>|<\/?(?:color|size|font|back|span)(?:[:\s][^<>]*)?>/gi;
const ESCAPE = /(?:&#?|#)(\w{1,9});|<U\+([\da-f]{4,6})>/gi;

function unescaped(written: string, entity?: string, hexadecimal?: string): string {
  const code = Number(hexadecimal ? `0x${hexadecimal}` : entity!.replace(/^x/i, "0x"));
  // A name or a label is one line.
  if (code === 10 || code === 13) return " ";
  return code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES.get(entity!) ?? written);
}

/** The lines of a text, still escaped. */
export const rowsOf = (written: string): string[] => written.split(BREAK).map((row) => row.trim());

/** A text as a reader of the picture sees it, on one line and without its styling. */
export const plain = (written: string): string =>
  rowsOf(written.replace(STYLING, "").replace(/\*\*(?!\s)([^*]+)(?<!\s)\*\*/g, "$1"))
    .filter(Boolean)
    .join(" ")
    .replace(ESCAPE, unescaped);

/** What a line of a state's description says. */
export interface Description {
  kind: "entry" | "exit" | "internal" | "prose";
  /** Still escaped. */
  text: string;
}

const KEYWORD = /^(?:on[ _]?)?(?:(?<entry>entry|enter)|(?<exit>exit)|(?<internal>internal)|do)\s*(?:[/:]|#58;)\s*/i;
/** `event [guard] / action`, where the action is code. A slash alone is too common in prose. */
const REACTION = /^[\p{L}_][^/]*\/\s*(?:(?:send|raise) |[\p{L}\p{N}_.]+(?:\(|\+\+|--|\s*[-+:]?=))/u;

/** Mermaid has no notation for actions, so people write them as PlantUML's users do. */
function describe(row: string, isLoose: boolean): Description {
  const keyword = KEYWORD.exec(row);
  const kind = (["entry", "exit", "internal"] as const).find((group) => keyword?.groups?.[group]);
  if (kind) return { kind, text: row.slice(keyword![0].length) };
  const reacts = !keyword && (REACTION.test(row) || (isLoose && /^\p{L}[^/]*[\s\]]\/\s/u.test(row)));
  return { kind: reacts ? "internal" : "prose", text: row };
}

/** The parts of a description. With `isLoose`, `some words / other words` is an internal transition too. */
export function descriptionsIn(written: string, isLoose: boolean): Description[] {
  const parts: Description[] = [];
  for (const row of rowsOf(written).filter(Boolean)) {
    const part = describe(row, isLoose);
    const continues = parts.length > 0 && part.kind === "prose" && !KEYWORD.test(row);
    if (continues) parts.at(-1)!.text += `\\n${row}`;
    else parts.push(part);
  }
  return parts;
}
