import { analyse } from "../../src/checks/analysis.ts";
import { runCheck } from "../../src/checks/run.ts";
import { parseProject } from "../../src/model/file/parse.ts";
import { emptyProject } from "../../src/model/project.ts";

export const LIMITS = { seconds: 20, bytes: 2 ** 28 };

export function projectOf(body) {
  const { project, diagnostics } = parseProject(body.startsWith("countertrace") ? body : `countertrace 1\n${body}`);
  if (!project) throw new Error(diagnostics[0].message);
  return project;
}

export const analysisOf = (body) => analyse(projectOf(body));

export const resultsOf = (analysis, limits = LIMITS) => analysis.checks.map(({ id }) => runCheck(analysis, id, limits));

export const answer = (body) => resultsOf(analysisOf(body))[0];

export const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === "error");

/** A project that holds nothing but one text. */
export const textProject = (language, text) => ({
  ...emptyProject(""),
  texts: [{ id: "text", name: "Text", language, text }],
});

/** A text as a block of a .ctrace file. */
export const block = (text) => text.replace(/^/gm, "  | ");

export const chart = (name, ...lines) => `chart ${name} {\n${lines.join("\n")}\n}\n`;
