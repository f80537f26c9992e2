import type { Id } from "../../language/diagnostic.ts";
import type { Chart, State, Transition } from "../project.ts";
import { spell } from "./format.ts";
import type { Line, Token } from "./line.ts";
import { type Reader, suggestion, unknownLine } from "./reader.ts";

const KINDS = ["state", "parallel", "final"] as const;

export function parseChart(reader: Reader, opener: Line, name: Token): Chart {
  const chart: Chart = reader.element(
    opener,
    { name: name.text, variables: [], states: [], transitions: [] },
    { name },
  );
  const names = new Set<string>();
  const initials = new Map<State | undefined, State>();
  const arrows = new Map<Transition, Token[]>();

  function member(line: Line, parent?: State): void {
    if (!parent && line.accept("var")) {
      const text = line.rest();
      chart.variables.push(reader.element(line, { text: text.text }, { text }));
    } else if (line.isArrow) {
      const ends = line.arrow();
      const label = reader.label(line);
      arrows.set(reader.element(line, { source: "", target: "", label: label?.text ?? "" }, { label }), ends);
    } else if (parent && (line.word === "entry" || line.word === "exit")) {
      const field = line.word;
      line.expect(field);
      line.expect("/");
      reader.field(line, parent, field);
    } else {
      parseState(line, parent);
    }
  }

  function parseState(line: Line, parent?: State): void {
    const initial = line.accept("initial");
    const kind = KINDS.find((keyword) => line.accept(keyword));
    if (!kind && initial) throw line.expected('"state", "parallel" or "final"');
    if (!kind) throw unknownLine(line, [...(parent ? ["entry", "exit"] : ["var"]), "initial", ...KINDS], "A -> B");
    const name = line.name();
    const state: State = reader.element(line, { name: name.text, kind }, { name });
    chart.states.push(state);
    reader.unique(names, name, "a state of this chart");
    if (parent) state.parent = parent.id;
    if (parent?.kind === "final") {
      reader.report("final-with-children", `${parent.name} is final, so it cannot contain states.`, name);
    }
    if (initial) {
      const rival = initials.get(parent);
      if (rival) reader.report("two-initial-states", `${rival.name} is already the initial state here.`, name);
      initials.set(parent, state);
      state.initial = true;
    }
    if (line.unread.startsWith("{")) reader.body(line, state, (inner) => member(inner, state));
    else reader.finish(line, state);
  }

  reader.body(opener, chart, member);

  const ids = new Map(chart.states.map((state) => [state.name, state.id]));
  const resolve = (end: Token): Id => {
    if (!ids.has(end.text) && !reader.hasGivenUp) {
      reader.report(
        "unknown-state",
        `${chart.name} has no state ${spell(end.text)}.${suggestion(end.text, names)}`,
        end,
      );
    }
    return ids.get(end.text) ?? "";
  };
  for (const [transition, ends] of arrows) {
    [transition.source, transition.target] = ends.map(resolve);
    chart.transitions.push(transition);
  }
  return chart;
}
