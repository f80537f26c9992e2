import { IDENTIFIER, isIdentifier } from "../../language/names.ts";
import type { Chart, Project } from "../project.ts";

const STRING = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
/** Strings and whole names match too, so that nothing is found inside them. */
const STATE_TEST = new RegExp(
  String.raw`([iI]n\s*\(\s*(?:(${IDENTIFIER})\s*\.\s*)?)(${IDENTIFIER}|${STRING})(?=\s*\))|${STRING}|${IDENTIFIER}`,
  "gu",
);
const QUALIFIER = new RegExp(String.raw`(?<!\.\s*)(${IDENTIFIER})\s*\.|${STRING}|${IDENTIFIER}`, "gu");
const RUNNABLE = new RegExp(String.raw`(?<=(?:^|,)\s*)(${IDENTIFIER})|\([^)]*\)`, "gu");

/** Rewrites every text that may hold a condition; `home` is the chart that it stands in, if any. */
function rewriteConditions(draft: Project, rewrite: (text: string, home?: Chart) => string): void {
  for (const chart of draft.charts) {
    for (const transition of chart.transitions) transition.label = rewrite(transition.label, chart);
    for (const state of chart.states) {
      if (state.entry) state.entry = rewrite(state.entry, chart);
      if (state.exit) state.exit = rewrite(state.exit, chart);
    }
  }
  for (const check of draft.checks) if (check.kind !== "refinement") check.text = rewrite(check.text);
}

const unquoted = (name: string): string => (isIdentifier(name) ? name : name.slice(1, -1).replace(/\\(.)/g, "$1"));

/** Call it while the state still has its old name. */
export function renameStateUses(draft: Project, chart: Chart, from: string, to: string): void {
  const owners = draft.charts.filter(({ states }) => states.some(({ name }) => name === from));
  const written = isIdentifier(to) ? to : JSON.stringify(to);
  rewriteConditions(draft, (text, home) =>
    text.replace(STATE_TEST, (whole, opening?: string, qualifier?: string, name?: string) => {
      const meant = qualifier ? qualifier === chart.name : home ? home.id === chart.id : owners.length === 1;
      return name && meant && unquoted(name) === from ? opening + written : whole;
    }),
  );
}

export function renameChartUses(draft: Project, from: string, to: string): void {
  const rename = (whole: string, name?: string): string => (name === from ? to + whole.slice(from.length) : whole);
  rewriteConditions(draft, (text) => text.replace(QUALIFIER, rename));
  for (const system of draft.systems) system.run = system.run.replace(RUNNABLE, rename);
}
