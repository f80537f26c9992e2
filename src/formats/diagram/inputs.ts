import { declare } from "../../language/declarations.ts";
import { matches } from "../../language/label.ts";
import type { SourceMap } from "../../model/file/source-map.ts";
import { newId, type Project } from "../../model/project.ts";
import { readChart } from "../../statechart/read.ts";
import { spellEvent } from "../scxml/spelling.ts";

/**
 * Lets the environment send each event that a chart waits for and that no chart sends. Several charts that tell each
 * other nothing get a check each, since together one would hide that another is stuck.
 */
export function declareEnvironment(project: Project, map: SourceMap): void {
  const globals = declare([], []);
  const charts = project.charts.map((chart) => readChart(chart, globals, []));
  const sent = [...globals.channels.keys()];
  const inputs = new Set(["*"]);
  for (const { triggers, raised } of charts) {
    const own = [...sent, ...raised];
    for (const [event, { origin }] of triggers) {
      if (inputs.has(event) || matches("done.state", event) || own.some((name) => matches(event, name))) continue;
      inputs.add(event);
      const id = newId();
      project.declarations.push({ id, text: `input ${spellEvent(event)}` });
      map.set(id, map.get(origin.element)!);
    }
  }
  if (charts.length === 1 || charts.some(({ triggers }) => sent.some((event) => triggers.has(event)))) return;
  project.checks = charts.map(({ name }) => ({ id: newId(), name: "", kind: "deadlock", system: name, text: "" }));
}
