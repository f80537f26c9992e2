import fc from "fast-check";
import { expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { simulate } from "../../src/checks/simulate.ts";
import { translate } from "../../src/checks/translate.ts";
import { emptyProject, PSEUDO_KINDS } from "../../src/model/project.ts";
import { resultsOf, textProject } from "./harness.ts";

// Whatever can be drawn, sensible or not: any arrow between any two states of any kind.

const LABELS = [
  "",
  "",
  "a",
  "a",
  "b(x) / n = x",
  "b [_event.data > 0]",
  "*",
  "onDone",
  "after 1s",
  "after 2s [n > 0]",
  "[maybe]",
  "[n == 0] / n = 1",
  "a / raise f",
  "f, a / send out(n)",
  "a / raise f after 1s as t",
  "b(1) / cancel t",
  "a / raise f after 0ms",
  "a / if (in(S0)) { send out(1) after 1s }",
  "press the button / ring",
];

const charts = fc
  .record({
    states: fc.array(
      fc.record({
        kind: fc.constantFrom("state", "state", "state", "state", "parallel", "parallel", "final", ...PSEUDO_KINDS),
        parent: fc.nat(),
        entry: fc.constantFrom("", "", "n = 0", "send out(2)"),
      }),
      { minLength: 1, maxLength: 9, size: "max" },
    ),
    arrows: fc.array(
      fc.tuple(
        fc.nat(),
        fc.nat(),
        fc.constantFrom(...LABELS),
        fc.constantFrom(undefined, undefined, undefined, "local", "internal"),
      ),
      { maxLength: 12 },
    ),
    informal: fc.boolean(),
    semantics: fc.constantFrom(undefined, "statemate"),
  })
  .map(({ states: drawn, arrows, informal, semantics }) => {
    const states = [];
    for (const [i, { kind, parent, entry }] of drawn.entries()) {
      const holders = [undefined, ...states.filter((state) => state.kind === "state" || state.kind === "parallel")];
      states.push({ id: `S${i}`, name: `S${i}`, kind, entry, parent: holders[parent % holders.length]?.id });
    }
    const transitions = arrows
      .filter(([, , label]) => informal || !label.startsWith("press"))
      .map(([from, to, label, kind], i) => ({
        id: `T${i}`,
        source: `S${from % states.length}`,
        target: `S${(kind === "internal" ? from : to) % states.length}`,
        label,
        kind,
      }));
    return {
      id: "C",
      name: "C",
      informal,
      semantics,
      variables: [{ id: "V", text: "n: 0..2 = 0" }],
      states,
      transitions,
    };
  });

test("any drawing translates, simulates and checks, or is refused with a place", () => {
  const property = fc.property(charts, (chart) => {
    const declarations = ["input a", "input b: 0..2"].map((text) => ({ id: text, text }));
    const checks = [{ id: "K", name: "", kind: "deadlock", system: "", text: "" }];
    const analysis = analyse({ ...emptyProject(""), declarations, charts: [chart], checks });
    const { previews, diagnostics } = translate(analysis);
    expect(diagnostics.every(({ origin }) => origin.element !== "")).toBe(true);
    if (!previews) return;
    expect(simulate(analysis, { system: "" }, []).trace.steps).toHaveLength(1);
    const limits = { seconds: 0.05, bytes: 2 ** 24 };
    const [own] = resultsOf(analysis, limits);
    const preview = analyse(textProject("cspm", previews.cspm.text));
    expect(preview.diagnostics).toEqual([]);
    if (own.verdict !== "pass") return;
    expect(resultsOf(preview, limits)[0].verdict).not.toBe("fail");
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 80) });
});
