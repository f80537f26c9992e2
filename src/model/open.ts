import { attempt, type Diagnostic } from "../language/diagnostic.ts";
import { type Parsed, parseProject } from "./file/parse.ts";
import { decodeLink, type LinkView } from "./link.ts";

/** What came in. The map and the diagnostics' spans refer to `text`. */
export interface Opened extends Parsed {
  text: string;
  view?: LinkView;
}

/** Opens the text of a project that we saved ourselves, with no need to load the importers. */
export const openProject = (text: string): Opened => ({ ...parseProject(text), text });

export function openLink(urlOrFragment: string): Opened {
  const diagnostics: Diagnostic[] = [];
  const contents = attempt(diagnostics, () => decodeLink(urlOrFragment));
  return contents ? { ...openProject(contents.text), ...contents } : { diagnostics, text: "", map: new Map() };
}
