import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EXPORTS } from "../../src/formats/exports.ts";
import { openPasted } from "../../src/formats/open.ts";
import { parseProject } from "../../src/model/file/parse.ts";
import { isPseudo } from "../../src/model/project.ts";
import { anyDiagram } from "./diagram-charts.ts";

/** A chart with no ids. A state whose name is not drawn is known by its place, and only regions have an order. */
function outline({ states, transitions }, hidden) {
  const paths = new Map();
  const lines = states.map((state) => {
    const { id, parent, kind, name, initial, entry, exit } = state;
    const siblings = states.filter((other) => other.parent === parent && !isPseudo(other));
    const isRegion = states.find((other) => other.id === parent)?.kind === "parallel";
    const place = isRegion ? siblings.indexOf(state) : "";
    const drawn = isPseudo(state) || state.unnamed || !hidden.has(name) ? "" : name;
    paths.set(id, `${paths.get(parent) ?? ""}/${kind}${place} ${drawn}`);
    return JSON.stringify([paths.get(id), !!initial, entry || "", exit || ""]);
  });
  const arrows = transitions.map(({ source, target, kind, label }) => [
    paths.get(source),
    paths.get(target),
    kind,
    label,
  ]);
  return [...lines, ...arrows.map((arrow) => JSON.stringify(arrow))].sort();
}

describe.each(EXPORTS.filter(({ id }) => id === "mermaid" || id === "plantuml"))("$title", ({ id, write }) => {
  const written = (body) => {
    const { project } = parseProject(`countertrace 1\n${body}`);
    return write(project, project.charts[0]);
  };

  test("keeps the states, nesting, transitions and labels of any chart", () => {
    const property = fc.property(anyDiagram, (project) => {
      const [chart] = project.charts;
      const named = new Set(chart.states.filter((state) => !state.unnamed && !isPseudo(state)).map(({ name }) => name));
      const { text } = write(project, chart);
      const opened = openPasted(text);
      expect(opened.diagnostics, text).toEqual([]);
      expect(outline(opened.project.charts[0], named), text).toEqual(outline(chart, named));
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("writes a plain chart plainly", () => {
    const { text, diagnostics } = written(
      "input go\nchart C {\nstate A\nunnamed final End\nA -> End: go [n < 3] / send done_it\nnote\n| Two\n| lines\n}",
    );
    expect(text).toMatch(/^ *\[\*\] --> A\n *A --> \[\*\] : go \[n < 3\] \/ send done_it$/m);
    expect(diagnostics).toEqual([]);
    expect(openPasted(text).project.charts[0].notes[0].text).toMatch(/Two\nlines$/);
  });

  test("says when the tool itself cannot take an arrow across regions", () => {
    const { diagnostics } = written("chart C {\nparallel P {\nstate A\nstate B\n}\nA -> B: go\n}");
    expect(diagnostics.map(({ code }) => code)).toEqual(id === "plantuml" ? ["not-drawn"] : []);
  });

  test.each([
    ["chart C {\nsemantics statemate\n}", "Statemate"],
    ["chart C {\nvar n = 0\n}", "n = 0"],
    ["chart C {\nomitted: <script>\n}", "<script>"],
    ["const N = 3\nchart C {\n}", "const N = 3"],
    ["chart C {\nstate P {\nstate A\n}\nlocal P -> A: go\n}", "does not leave P"],
    ["chart C {\nstate A\nA -> A: [x]\n}", "fires at once"],
    ["chart C {\nparallel P {\nstate A\n}\n}", "P is parallel"],
    ["chart C {\nstate A\nA -> A: go [x]\ninternal A: go\n}", "goes before another"],
  ])("warns of what it cannot say in %j", (body, words) => {
    expect(written(body).diagnostics).toMatchObject([
      { code: "not-exported", message: expect.stringContaining(words) },
    ]);
  });
});
