import { attempt, type Diagnostic } from "../language/diagnostic.ts";
import { MAX_SIZE } from "./file/format.ts";
import { type Parsed, parseProject, tooLarge } from "./file/parse.ts";
import { inFile, placeAt } from "./file/source-map.ts";
import { decodeLink, type LinkView } from "./link.ts";
import { emptyProject, newId, type TextModel } from "./project.ts";

/** What came in by the one door. The map and the diagnostics' spans refer to `text`. */
export interface Opened extends Parsed {
  text: string;
  view?: LinkView;
}

const LANGUAGES: [RegExp, TextModel["language"]][] = [
  [/\.(?:csp|cspm|fdr2)$/i, "cspm"],
  [/\.(?:klt|kiltera)$/i, "kiltera"],
];

/** Opens a CSPm script or a kiltera file, told by the ending of its name, or else a project file. */
export function openFile(name: string, bytes: Uint8Array): Opened {
  if (bytes.length > MAX_SIZE) return { ...tooLarge(), text: "" };
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const [ending, language] = LANGUAGES.find(([pattern]) => pattern.test(name)) ?? [];
  const parsed = ending && language ? openText(name.replace(ending, ""), language, text) : parseProject(text);
  const start = text.indexOf("\uFFFD");
  if (start >= 0) {
    const message = "A character here could not be read. Save the file as UTF-8.";
    const origin = inFile({ start, end: start + 1 });
    parsed.diagnostics.unshift({ severity: "warning", code: "not-utf-8", message, origin });
  }
  return { ...parsed, text };
}

function openText(path: string, language: TextModel["language"], text: string): Parsed {
  const name = path.split(/[/\\]/).at(-1) || "Untitled";
  const model = { id: newId(), name, language, text };
  const fields = new Map([["text", [{ from: 0, start: 0, end: text.length }]]]);
  const place = { ...placeAt({ start: 0, end: 0 }), end: text.length, fields };
  return { project: { ...emptyProject(name), texts: [model] }, diagnostics: [], map: new Map([[model.id, place]]) };
}

export function openLink(urlOrFragment: string): Opened {
  const diagnostics: Diagnostic[] = [];
  const contents = attempt(diagnostics, () => decodeLink(urlOrFragment));
  return contents ? { ...parseProject(contents.text), ...contents } : { diagnostics, text: "", map: new Map() };
}
