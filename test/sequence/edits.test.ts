import fc from "fast-check";
import { produce } from "immer";
import { describe, expect, test } from "vitest";
import { adoptCharts } from "../../src/app/sequence/adopt.ts";
import { addLifeline, addOperand, elementsOf, remove, setText, wrapInAlt } from "../../src/app/sequence/edits.ts";
import { parseProject } from "../../src/model/file/parse.ts";
import { printProject } from "../../src/model/file/print.ts";
import { emptyProject } from "../../src/model/project.ts";
import { synthesise } from "../../src/synthesis/synthesise.ts";
import { scenarios } from "./scenarios.ts";

const { project } = parseProject(`countertrace 1
project "Shop"
chart B {
  state Drawn
}
scenario S {
  lifeline A
  lifeline B
  A -> B: one
  alt [x] {
    B -> A: two
    B -> B: three
  } else [else] {
    B -> A: four
  }
  A -> A: five
}
layout {
  B at 10 20
  B.Drawn at 30 40
}
`);
const [sample] = project.scenarios;
const partsOf = (scenario) => [...scenario.lifelines, ...elementsOf(scenario.interactions)];
const idOf = (text) => partsOf(sample).find((part) => (part.name ?? part.label ?? part.guard ?? "alt") === text).id;
const outline = ({ interactions }) =>
  interactions.map((i) => i.label ?? `{${i.operands.map((o) => `${o.guard}: ${outline(o)}`).join(" | ")}}`).join(" ");

test.each([
  ["wrapInAlt", ["three"], "one {x: two {: three | else: } | else: four} five"],
  ["wrapInAlt", ["two", "five"], "one {: {x: two three | else: four} five | else: }"],
  ["wrapInAlt", ["two", "four"], "one {: {x: two three | else: four} | else: } five"],
  ["wrapInAlt", ["A"], "one {x: two three | else: four} five"],
  ["addOperand", ["two"], "one {x: two three | :  | else: four} five"],
  ["addOperand", ["one"], "one {x: two three | else: four} five"],
  ["remove", ["A"], "{x: three | else: }"],
  ["remove", ["x"], "one {else: four} five"],
  ["remove", ["x", "else"], "one five"],
  ["remove", ["alt", "one"], "five"],
])("%s of %j", (edit, texts, expected) => {
  expect(
    outline(produce(sample, (draft) => void { wrapInAlt, addOperand, remove }[edit](draft, texts.map(idOf)))),
  ).toBe(expected);
});

test("a guard loses its brackets, an empty label is refused, and lifelines keep different names", () => {
  const changed = produce(sample, (draft) => {
    setText(draft, idOf("x"), "[ a[0] ]");
    setText(draft, idOf("one"), "");
    setText(draft, idOf("A"), "A");
    setText(draft, idOf("B"), "A");
  });
  expect(outline(changed)).toBe("one {a[0]: two three | else: four} five");
  expect(changed.lifelines.map(({ name }) => name)).toEqual(["A", "A2"]);
});

test("whatever is edited can be saved and opened again", () => {
  const rename = (draft, [id], text) => setText(draft, id, text.trim());
  const edit = fc.constantFrom(wrapInAlt, addOperand, remove, addLifeline, rename);
  const steps = fc.array(fc.tuple(edit, fc.array(fc.nat(), { maxLength: 3 }), fc.string()), { maxLength: 6 });
  const property = fc.property(scenarios, steps, (start, steps) => {
    const scenario = structuredClone(start);
    for (const [apply, picks, text] of steps) {
      const parts = partsOf(scenario);
      apply(
        scenario,
        picks.flatMap((pick) => parts[pick % parts.length]?.id ?? []),
        text,
      );
    }
    const reopened = parseProject(printProject({ ...emptyProject("P"), scenarios: [scenario] }).text);
    expect(reopened.diagnostics).toEqual([]);
    expect(outline(reopened.project.scenarios[0])).toBe(outline(scenario));
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

describe("adopting synthesised charts", () => {
  const charts = synthesise(sample);

  test("keeping both leaves the drawn chart alone", () => {
    const after = produce(project, (draft) => adoptCharts(draft, charts, false));
    expect(after.charts.map(({ name }) => name)).toEqual(["B", "A", "B2"]);
    expect(after.charts[0]).toBe(project.charts[0]);
  });

  test("a replacement takes the old chart's place, and none of its layout is left behind", () => {
    const after = produce(project, (draft) => adoptCharts(draft, charts, true));
    expect(after.charts).toEqual([charts[1], charts[0]]);
    expect(after.layout.positions).toEqual({ [charts[1].id]: { x: 10, y: 20 } });
  });
});
