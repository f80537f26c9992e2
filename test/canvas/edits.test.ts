import fc from "fast-check";
import { produce } from "immer";
import { describe, expect, test } from "vitest";
import { renameChart } from "../../src/model/edits/charts.ts";
import { removeElements } from "../../src/model/edits/remove.ts";
import { addRegion, nestStates, renameState } from "../../src/model/edits/states.ts";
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
    expect(ids).toEqual(expect.arrayContaining(transitions.flatMap(({ source, target }) => [source, target])));
  }
  const shapes = charts.flatMap((chart) => [chart, ...chart.states].map(({ id }) => id));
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

describe("renaming", () => {
  const project = projectOf(`
chart Door {
  state Open {
    entry / if (in( Open )) { send say("in(Open) Door.x") }
  }
  state Opening
  Open -> Opening: go [in(Open) && !in(Opening) && min(Open) > 0]
}
chart Lamp {
  state Open
  Open -> Open: go [in(Open) || in(Door.Open)]
}
system Both {
  run Door, BackDoor, Cheat(1, Door), Lamp
}
check: always in(Door.Open) || Door.x > BackDoor.x || Lamp.Door.x || in(Lamp.Open)`);
  const texts = ({ charts, checks, systems }: Project) => [
    charts[0].states[0].entry,
    ...charts.map(({ transitions }) => transitions[0].label),
    checks[0].text,
    systems[0].run,
  ];

  test("a state changes its own uses and nothing that only looks like one", () => {
    const renamed = produce(project, (draft) => renameState(draft, idOf(project, "Open"), "Wide open"));
    expect(texts(renamed)).toEqual([
      'if (in( "Wide open" )) { send say("in(Open) Door.x") }',
      'go [in("Wide open") && !in(Opening) && min(Open) > 0]',
      'go [in(Open) || in(Door."Wide open")]',
      'in(Door."Wide open") || Door.x > BackDoor.x || Lamp.Door.x || in(Lamp.Open)',
      "Door, BackDoor, Cheat(1, Door), Lamp",
    ]);
    expect(produce(renamed, (draft) => renameState(draft, idOf(project, "Open"), "Open"))).toEqual(project);
  });

  test("a chart gets a free identifier, in conditions and systems too", () => {
    const renamed = produce(project, (draft) => renameChart(draft, idOf(project, "Door"), " Lamp "));
    expect(texts(renamed).slice(2)).toEqual([
      "go [in(Open) || in(Lamp2.Open)]",
      "in(Lamp2.Open) || Lamp2.x > BackDoor.x || Lamp.Door.x || in(Lamp.Open)",
      "Lamp2, BackDoor, Cheat(1, Door), Lamp",
    ]);
    expect(texts(renamed)[0]).toBe(texts(project)[0]);
  });

  test.each(["", "Door"])("to %j changes nothing", (name) => {
    expect(produce(project, (draft) => renameChart(draft, idOf(project, "Door"), name))).toBe(project);
  });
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

  test("a state takes its children and their transitions to another chart, but is not initial there", () => {
    const { charts } = produce(project, (draft) => nestStates(draft, [id("Outer")], id("B")));
    expect(outline({ ...project, charts })).toEqual([["/Other"], ["/First", "/Outer", "Outer/First2", "Outer/Second"]]);
    expect(charts.map(({ transitions }) => transitions.length)).toEqual([0, 1]);
    expect(charts[1].states.filter(({ initial }) => initial).map(({ name }) => name)).toEqual(["Second"]);
  });
});
