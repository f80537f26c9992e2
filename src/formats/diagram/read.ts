import type { Diagnostic } from "../../language/diagnostic.ts";
import { freshName, toIdentifier } from "../../language/names.ts";
import type { Parsed } from "../../model/file/parse.ts";
import { inFile, placeAt, refusal, type SourceMap } from "../../model/file/source-map.ts";
import { emptyProject } from "../../model/project.ts";
import { declareEnvironment } from "./inputs.ts";
import { type Line, linesOf } from "./lines.ts";
import { headOf, readMermaid, STATE_DIAGRAM } from "./read-mermaid.ts";
import { isStateDiagram, readPlantUml } from "./read-plantuml.ts";
import { settle } from "./settle.ts";
import type { Sketch } from "./sketch.ts";

const MAX_DIAGRAMS = 200;
const MAX_TITLE_LENGTH = 100;

/** A diagram in a file: one that we read, or the first line and the kind of one that we do not. */
type Found = Sketch | { head: Line; kind: string };

const startsStateDiagram = (lines: Line[]): boolean => STATE_DIAGRAM.test(headOf(lines).head?.text ?? "");

export const isMermaid = (text: string): boolean => /stateDiagram/i.test(text) && startsStateDiagram(linesOf(text));

function mermaidIn(lines: Line[]): Found[] {
  const { head, title } = headOf(lines);
  if (!head) return [];
  if (!STATE_DIAGRAM.test(head.text)) return [{ head, kind: `Mermaid ${/^\S{1,30}/u.exec(head.text)![0]}` }];
  const sketch = readMermaid(lines, head);
  sketch.title ||= title;
  return [sketch];
}

/** PlantUML reads what stands between `@startuml` and `@enduml`. A fence may leave the two out. */
function plantUmlIn(lines: Line[]): Found[] {
  const blocks: Line[][] = [];
  let block: Line[] | undefined;
  for (const line of lines) {
    if (/^@start\w/i.test(line.text)) {
      block = [line];
      blocks.push(block);
    } else if (/^@end\w/i.test(line.text)) block = undefined;
    else block?.push(line);
  }
  if (blocks.length === 0 && lines.length > 0) blocks.push([{ ...lines[0], text: "@startuml" }, ...lines]);
  return blocks.map(([head, ...body]) => {
    const [, kind, name] = /^@start(\w+)(.*)/is.exec(head.text)!;
    if (kind.toLowerCase() !== "uml" || !isStateDiagram(body)) return { head, kind: "PlantUML diagram" };
    const sketch = readPlantUml(body, head);
    sketch.title ||= name.replace(/^\(id=|\)$|"/g, "").trim();
    return sketch;
  });
}

const FENCE =
  /^(?:(?:[-*+]|\d+\.)\s+)?(?<fence>`{3,}(?![^`]*`)|~{3,}|:{3,}(?=\s*\{?mermaid))[\s{.]*(?<language>[\w-]*)/;

function markdownIn(lines: Line[]): Found[] {
  const found: Found[][] = [];
  let heading = "";
  for (let at = 0; at < lines.length; at++) {
    heading = /^#+\s(.*)/.exec(lines[at].text)?.[1] ?? heading;
    const { fence, language } = FENCE.exec(lines[at].text)?.groups ?? {};
    if (!fence) continue;
    const closer = new RegExp(`^${fence[0]}{${fence.length},}$`);
    const body: Line[] = [];
    while (++at < lines.length && !closer.test(lines[at].text)) body.push(lines[at]);
    const holdsMermaid = /^mermaid/i.test(language) || startsStateDiagram(body);
    const holdsPlantUml =
      /^(?:plantuml|puml|uml)$/i.test(language) || body.some(({ text }) => /^@startuml/i.test(text));
    const diagrams = holdsMermaid ? mermaidIn(body) : holdsPlantUml ? plantUmlIn(body) : [];
    for (const diagram of diagrams) if ("chart" in diagram) diagram.title ||= heading.trim();
    found.push(diagrams);
  }
  return found.flat();
}

function projectOf(found: Found[], name: string): Parsed {
  if (found.length > MAX_DIAGRAMS) throw refusal("too-large", `A file may have at most ${MAX_DIAGRAMS} diagrams.`);
  const project = emptyProject(name);
  const map: SourceMap = new Map();
  const names = new Set<string>();
  const diagnostics = found.flatMap((diagram): Diagnostic[] => {
    if (!("chart" in diagram)) {
      const message = `This ${diagram.kind} is not a state diagram, so it is left out.`;
      return [{ severity: "warning", code: "unsupported", message, origin: inFile(diagram.head) }];
    }
    settle(diagram);
    const { chart, title, places } = diagram;
    const wanted = toIdentifier((title || name).slice(0, MAX_TITLE_LENGTH));
    chart.name = freshName(
      wanted.replace(/^./u, (first) => first.toUpperCase()),
      names,
    );
    names.add(chart.name);
    project.charts.push(chart);
    if (found.length === 1 && title) project.name = title.slice(0, MAX_TITLE_LENGTH);
    for (const [id, line] of places) map.set(id, placeAt(line));
    return diagram.diagnostics;
  });
  if (project.charts.length > 0) {
    declareEnvironment(project, map);
    return { project, diagnostics, map };
  }
  const { diagnostic } = refusal("no-state-diagram", "There is no Mermaid or PlantUML state diagram here.");
  return { diagnostics: [{ ...diagnostic, origin: diagnostics[0]?.origin ?? diagnostic.origin }, ...diagnostics], map };
}

export const readMermaidFile = (text: string, name: string): Parsed => projectOf(mermaidIn(linesOf(text)), name);
export const readPlantUmlFile = (text: string, name: string): Parsed => projectOf(plantUmlIn(linesOf(text)), name);
export const readMarkdown = (text: string, name: string): Parsed => projectOf(markdownIn(linesOf(text)), name);
