import { expect } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { runEvents } from "../../src/checks/run-events.ts";
import { openPasted } from "../../src/formats/open.ts";
import { positionAt } from "../../src/language/diagnostic.ts";
import { spanOf } from "../../src/model/file/source-map.ts";
import { errorsOf } from "../system/harness.ts";

/** What opening a text has to say, as `line code: message`. */
export const remarksOn = ({ diagnostics, map, text }) =>
  diagnostics.map(
    ({ code, message, origin }) => `${positionAt(text, spanOf(map, origin).start).line} ${code}: ${message}`,
  );

/** Opens a text, which must leave no error behind. */
export function imported(text) {
  const opened = openPasted(text);
  expect(errorsOf(opened)).toEqual([]);
  expect(errorsOf(analyse(opened.project))).toEqual([]);
  const { project } = opened;
  const [chart] = project.charts;
  const texts = (elements) => elements.map((element) => element.text);
  return {
    project,
    chart,
    remarks: remarksOn(opened),
    labels: chart.transitions.map(({ label }) => label),
    variables: texts(chart.variables),
    declarations: texts(project.declarations),
    omissions: texts(chart.omissions ?? []),
  };
}

/** The configuration at the start, after each event, and once the timers have run out. */
export function configurations(project, ...events) {
  const run = runEvents(
    project,
    events.map((event) => (typeof event === "string" ? { event } : event)),
  );
  expect(errorsOf(run)).toEqual([]);
  return [run.initial, ...run.steps.map((step) => step.configuration), run.final].map((states) => states.join(" "));
}
