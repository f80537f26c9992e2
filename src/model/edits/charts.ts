import type { Id } from "../../language/diagnostic.ts";
import { freshName, toIdentifier } from "../../language/names.ts";
import { newId, type Project } from "../project.ts";
import { renameChartUses } from "./references.ts";
import { chartOf, namesOf } from "./tree.ts";

const modelNames = ({ charts, scenarios, texts }: Project, except?: Id): Set<string> =>
  namesOf([...charts, ...scenarios, ...texts], except);

/** Adds an empty chart, which the canvas will place beside the others. */
export function addChart(draft: Project): Id {
  const id = newId();
  draft.charts.push({
    id,
    name: freshName("Chart", modelNames(draft)),
    variables: [],
    states: [],
    transitions: [],
  });
  return id;
}

/** Gives the chart the nearest free identifier to `wanted`, wherever it is named. A blank changes nothing. */
export function renameChart(draft: Project, id: Id, wanted: string): void {
  if (!wanted.trim()) return;
  const chart = chartOf(draft, id);
  const name = freshName(toIdentifier(wanted), modelNames(draft, id));
  renameChartUses(draft, chart.name, name);
  chart.name = name;
}

export function addVariable(draft: Project, chart: Id, text: string): void {
  if (text) chartOf(draft, chart).variables.push({ id: newId(), text });
}

/** A blank text removes the variable. */
export function setVariable(draft: Project, id: Id, text: string): void {
  const { variables } = chartOf(draft, id);
  const index = variables.findIndex((variable) => variable.id === id);
  if (text) variables[index].text = text;
  else variables.splice(index, 1);
}
