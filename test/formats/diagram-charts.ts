import fc from "fast-check";
import { emptyProject, isPseudo, newId } from "../../src/model/project.ts";

const WORDS = "A b H H* é 状態 state note end as entry exit / direction LR class title __proto__ 1. go x=1 f() root";
const MARKS = String.raw`[*] --> -- { } " ' /' '/ : ; ::: # #59; &lt; %% %date() \ \n <br> <b> <U+0041> <<fork>> [[join]] ** // _ $ ~ @enduml ! 😀 [ ]`;
const SCRAPS = [
  ...WORDS.split(" "),
  ...MARKS.split(" "),
  " ",
  " ",
  " ",
  "\t",
  "`",
  "end note",
  "direction LR",
  "entry / ",
];

const scraps = fc.array(fc.constantFrom(...SCRAPS), { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));
const itself = (arbitrary) => arbitrary;

/** Projects of one random chart, whose texts are made of the two notations' own keywords and punctuation. */
export const anyDiagram = fc.noShrink(fc.gen()).map((generate) => {
  const upTo = (max) => generate(fc.nat, max);
  const pick = (list) => list[upTo(list.length - 1)];
  const text = () => generate(itself, scraps).trim();
  const chart = { id: newId(), name: "Chart", variables: [], states: [], transitions: [] };
  const arrow = (source, target, label = text()) =>
    chart.transitions.push({ id: newId(), source: source.id, target: target.id, label });

  function add(kind, parent, more) {
    let name = text() || "S";
    while (chart.states.some((state) => state.name === name)) name += "x";
    chart.states.push({ id: newId(), name, kind, ...(parent && { parent: parent.id }), ...more });
    return chart.states.at(-1);
  }

  function fill(parent, depth) {
    const isParallel = parent?.kind === "parallel";
    const children = Array.from({ length: (isParallel ? 2 : 1) + upTo(1) }, () => {
      const kind = pick(["state", "state", depth > 0 ? "parallel" : "state", isParallel ? "state" : "final"]);
      const isCompound = kind === "parallel" || (kind === "state" && depth > 0 && upTo(1) === 0);
      const unnamed = (kind === "final" || (isParallel && isCompound)) && upTo(1) === 0;
      const state = add(kind, parent, unnamed ? { unnamed } : { entry: pick([text(), ""]), exit: pick([text(), ""]) });
      if (isCompound) fill(state, depth - 1);
      return state;
    });
    if (parent && upTo(3) === 0) add(pick(["history", "deepHistory"]), parent);
    if (isParallel) return;
    if (upTo(3) === 0) arrow(add("start", parent), pick(children), text() || "go");
    else pick(children).initial = true;
    if (upTo(2) === 0) arrow(add(pick(["choice", "fork", "join"]), parent), pick(children));
  }

  fill(undefined, 2);
  const sources = chart.states.filter((state) => !isPseudo(state) && state.kind !== "final" && !state.unnamed);
  const targets = chart.states.filter(({ kind }) => !["start", "fork", "join"].includes(kind));
  for (let count = sources.length > 0 ? upTo(6) : 0; count > 0; count--) {
    const source = pick(sources);
    if (upTo(3) > 0) arrow(source, pick(targets));
    else chart.transitions.push({ id: newId(), source: source.id, target: source.id, kind: "internal", label: text() });
  }
  return { ...emptyProject("Project"), charts: [chart] };
});
