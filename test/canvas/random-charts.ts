import fc from "fast-check";
import { type Chart, emptyProject, isPseudo, type Project, type State } from "../../src/model/project.ts";

const KINDS = ["state", "state", "state", "state", "state", "parallel", "final", "choice", "history", "fork"] as const;
const LABELS = [
  "",
  "go",
  "after 5s",
  "coin(value) [value > 2]",
  "stop / n = 0; send halted(n)",
  "the user gives up and walks away from it all",
];

const state = fc.record({ kind: fc.constantFrom(...KINDS), parent: fc.nat(99), unnamed: fc.nat(7), width: fc.nat(20) });
const transition = fc.record({
  source: fc.nat(99),
  step: fc.integer({ min: -4, max: 4 }),
  label: fc.constantFrom(...LABELS),
  kind: fc.constantFrom(undefined, undefined, undefined, undefined, "local", "internal" as const),
});

/** Projects of one chart with no layout: nested states of every kind, and edges between any two of them. */
export const randomCharts = fc
  .tuple(
    fc.array(state, { minLength: 2, maxLength: 16, size: "max" }),
    fc.array(transition, { maxLength: 24, size: "max" }),
    fc.boolean(),
  )
  .map(([drawn, joined, noted]): Project => {
    const states: State[] = [];
    for (const [index, { kind, parent, unnamed, width }] of drawn.entries()) {
      const holder = parent % 2 ? states[parent % (index || 1)] : undefined;
      const within = holder && !isPseudo(holder) && holder.kind !== "final" ? holder : undefined;
      const own = within?.kind === "parallel" ? "state" : kind;
      states.push({
        id: `s${index}`,
        name: `S${index}${"o".repeat(width)}`,
        kind: own,
        parent: within?.id,
        unnamed: unnamed === 0,
      });
    }
    const transitions = joined.map(({ source, step, label, kind }, index) => {
      const ends = [source, kind === "internal" ? source : source + step].map(
        (end) => states.at(end % states.length)!.id,
      );
      return { id: `t${index}`, source: ends[0], target: ends[1], label, kind };
    });
    const notes = noted ? [{ id: "note", text: "A note\nof two lines" }] : [];
    const chart: Chart = { id: "chart", name: "Random", variables: [], states, transitions, notes };
    return { ...emptyProject("Random"), charts: [chart] };
  });
