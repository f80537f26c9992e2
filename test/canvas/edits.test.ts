import fc from "fast-check";
import { produce } from "immer";
import { describe, expect, test } from "vitest";
import { removeElements } from "../../src/model/edits/remove.ts";
import { addRegion, nestStates, wrapStates } from "../../src/model/edits/states.ts";
import { overtake, rivalsOf } from "../../src/model/edits/transitions.ts";
import { parseProject } from "../../src/model/file/parse.ts";
import { printProject } from "../../src/model/file/print.ts";
import type { Project } from "../../src/model/project.ts";
import { idOf, projectOf } from "./projects.ts";
import { play, sessions } from "./session.ts";

function expectSound({ charts, layout }: Project) {
  expect(new Set(charts.map(({ name }) => name)).size).toBe(charts.length);
  for (const { states, transitions } of charts) {
    expect(new Set(states.map(({ name }) => name)).size).toBe(states.length);
    for (const [index, { parent }] of states.entries()) {
      if (parent) expect(["state", "parallel"]).toContain(states.slice(0, index).find(({ id }) => id === parent)?.kind);
      expect(states.filter((other) => other.parent === parent && other.initial).length).toBeLessThan(2);
    }
    const ids = states.map(({ id }) => id);
    const above = (id?: string): string[] =>
      id ? [id, ...above(states.find((state) => state.id === id)!.parent)] : [];
    for (const { kind, source, target } of transitions) {
      if (kind === "internal") expect(target).toBe(source);
      if (kind === "local") expect(above(target).slice(1)).toContain(source);
    }
    // A state's descendants follow it with nothing between them.
    for (const [index, { parent }] of states.entries()) if (parent) expect(above(ids[index - 1])).toContain(parent);
    expect(ids).toEqual(expect.arrayContaining(transitions.flatMap(({ source, target }) => [source, target])));
  }
  const shapes = charts.flatMap((chart) => [chart, ...chart.states, ...(chart.notes ?? [])].map(({ id }) => id));
  const parents = charts.flatMap(({ states }) => states.map(({ parent }) => parent));
  expect(parents).toEqual(expect.arrayContaining(Object.keys(layout.folded ?? {})));
  expect(Object.keys(layout.positions).sort()).toEqual(shapes.sort());
  const transitions = charts.flatMap((chart) => chart.transitions.map(({ id }) => id));
  expect(transitions).toEqual(expect.arrayContaining(Object.keys(layout.bends)));
}

test("random edits keep the model sound, and it survives printing and parsing", () => {
  fc.assert(
    fc.property(sessions, (session) => {
      const project = [...play(session)].at(-1);
      if (!project) return;
      expectSound(project);
      expect(parseProject(printProject(project).text, project).project).toEqual(project);
    }),
    { seed: 1, numRuns: 80 },
  );
});

describe("structure", () => {
  const project = projectOf(`
chart A {
  initial state Outer {
    state First
    initial state Second
  }
  state Other
  First -> Second: go
}
chart B {
  state First
}`);
  const outline = ({ charts }: Project) =>
    charts.map(({ states }) =>
      states.map(({ name, parent }) => `${states.find(({ id }) => id === parent)?.name ?? ""}/${name}`),
    );
  const id = (name: string) => idOf(project, name);

  test("the first region takes over the children, and losing every region ends the parallel state", () => {
    const split = produce(project, (draft) => void addRegion(draft, id("Outer")));
    expect(outline(split)[0]).toEqual([
      "/Outer",
      "Outer/Region",
      "Region/First",
      "Region/Second",
      "Outer/Region2",
      "/Other",
    ]);
    const emptied = produce(split, (draft) => removeElements(draft, [idOf(split, "Region"), idOf(split, "Region2")]));
    expect(emptied.charts[0].states.map(({ kind }) => kind)).toEqual(["state", "state"]);
    expect(emptied.charts[0].transitions).toEqual([]);
  });

  test("wrapping keeps what is entered by default", () => {
    const wrapped = produce(project, (draft) => void wrapStates(draft, [id("Second"), id("First")]));
    expect(outline(wrapped)[0]).toEqual(["/Outer", "Outer/Group", "Group/First", "Group/Second", "/Other"]);
    expect(wrapped.charts[0].states.filter(({ initial }) => initial).map(({ name }) => name)).toEqual([
      "Outer",
      "Group",
      "Second",
    ]);
  });

  test("a state takes its children and their transitions to another chart, but is not initial there", () => {
    const { charts } = produce(project, (draft) => nestStates(draft, [id("Outer")], id("B")));
    expect(outline({ ...project, charts })).toEqual([["/Other"], ["/First", "/Outer", "Outer/First2", "Outer/Second"]]);
    expect(charts.map(({ transitions }) => transitions.length)).toEqual([0, 1]);
    expect(charts[1].states.filter(({ initial }) => initial).map(({ name }) => name)).toEqual(["Second"]);
  });
});

test("priority is among transitions that one event can enable", () => {
  const labels = ["a [x]", "b", "c, a.late", "", "[y]", "*", "after 1s"];
  const project = projectOf(
    `chart A {\nstate S\nstate T\nT -> S: a\n${labels.map((label) => `S -> T${label && `: ${label}`}`).join("\n")}\n}`,
  );
  const [, ...exits] = project.charts[0].transitions;
  const rivals = ({ charts: [chart] }: Project, index: number) =>
    rivalsOf(chart, exits[index]).map(({ label }) => label);
  expect(rivals(project, 0)).toEqual(["a [x]", "c, a.late", "*"]);
  expect(rivals(project, 3)).toEqual(["", "[y]"]);
  expect(rivals(project, 6)).toEqual(["after 1s"]);
  expect(
    rivals(
      produce(project, (draft) => overtake(draft, exits[0].id, exits[2].id)),
      0,
    ),
  ).toEqual(["c, a.late", "a [x]", "*"]);
});
