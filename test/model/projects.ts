import fc from "fast-check";
import { newId, PSEUDO_KINDS } from "../../src/model/project.ts";

const KEYWORDS = `var state final parallel initial entry exit alt else lifeline on at via check chart layout note type
  crash semantics informal omitted assumed unnamed start deep history internal local folded never`;
const WORDS = [...KEYWORDS.split(/\s+/), "__proto__", "constructor", "é", "状態", "A"];
const SCRAPS = [...WORDS, ...'{ } [ ] " \\ | / // -> : # . ] { 2 😀'.split(" "), " ", " ", "\t", "\u2028", "] {"];

const identifier = fc.constantFrom(...WORDS);
const scraps = fc.array(fc.constantFrom(...SCRAPS), { maxLength: 4 }).map((parts) => parts.join(""));
const name = fc.oneof(identifier, scraps);
const raw = scraps.map((text) => text.trim());
const text = fc.array(scraps, { maxLength: 3 }).map((lines) => lines.join("\n"));
const filled = raw.filter(Boolean);
const comment = fc.array(filled, { minLength: 1, maxLength: 2 }).map((lines) => lines.join("\n"));
const point = fc.record({ x: fc.integer(), y: fc.double({ noNaN: true, noDefaultInfinity: true }).map((y) => y + 0) });
const yes = fc.constant(true);
const itself = (arbitrary) => arbitrary;

/** Random projects whose names and texts are made of the file's own keywords and punctuation. */
export const anyProject = fc.noShrink(fc.gen()).map((generate) => {
  const draw = (arbitrary) => generate(itself, arbitrary);
  const upTo = (max) => generate(fc.nat, max);
  const pick = (list) => list[upTo(list.length - 1)];
  const some = (make) => Array.from({ length: upTo(3) }, make);
  const maybe = (key, arbitrary) => (upTo(2) === 0 ? { [key]: draw(arbitrary) } : {});
  const element = (content) => ({ id: newId(), ...maybe("comment", comment), ...content });
  const unique = (taken, arbitrary) => {
    let chosen = draw(arbitrary);
    while (taken.has(chosen)) chosen += "x";
    taken.add(chosen);
    return chosen;
  };
  const [models, systems] = [new Set(), new Set()];
  const layout = { positions: {}, bends: {} };
  const placed = (table, item) => Object.assign(table, maybe(item.id, point)) && item;

  function statesIn(parent, taken, depth) {
    const initial = upTo(3);
    return some((_, index) => {
      const kind = pick(["state", "parallel", pick(["final", ...PSEUDO_KINDS])]);
      const actions = { ...maybe("entry", filled), ...maybe("exit", filled), ...maybe("unnamed", yes) };
      const state = placed(layout.positions, element({ name: unique(taken, name), kind, ...actions }));
      Object.assign(state, parent && { parent }, index === initial && { initial: true });
      if (upTo(3) === 0) layout.folded = { ...layout.folded, [state.id]: true };
      return [
        state,
        ...(depth > 0 && (kind === "state" || kind === "parallel") ? statesIn(state.id, taken, depth - 1) : []),
      ];
    }).flat();
  }

  function chart() {
    const states = statesIn(undefined, new Set(), 2);
    const transition = () => {
      const [source, rest] = [pick(states).id, maybe("kind", fc.constantFrom("internal", "local"))];
      return element({
        source,
        target: rest.kind === "internal" ? source : pick(states).id,
        label: draw(raw),
        ...rest,
      });
    };
    const filledList = (key, list) => list.length > 0 && { [key]: list };
    const extras = {
      ...maybe("semantics", fc.constant("statemate")),
      ...maybe("informal", yes),
      ...filledList(
        "omissions",
        some(() => element({ text: draw(raw), ...maybe("assumed", yes) })),
      ),
      ...filledList(
        "notes",
        some(() => placed(layout.positions, element({ text: draw(text) }))),
      ),
    };
    const transitions = states.length > 0 ? some(() => placed(layout.bends, transition())) : [];
    const variables = some(() => element({ text: draw(raw) }));
    return placed(
      layout.positions,
      element({ name: unique(models, identifier), variables, states, transitions, ...extras }),
    );
  }

  function interactions(lifelines, depth) {
    const content = () => ({ guard: draw(raw), interactions: interactions(lifelines, depth - 1) });
    return some(() =>
      depth > 0 && upTo(1)
        ? element({ kind: "alt", operands: [{ id: newId(), ...content() }, ...some(() => element(content()))] })
        : element({ kind: "message", from: pick(lifelines).id, to: pick(lifelines).id, label: draw(raw) }),
    );
  }

  function scenario() {
    const taken = new Set();
    const lifelines = some(() => element({ name: unique(taken, name) }));
    const content = lifelines.length > 0 ? interactions(lifelines, 2) : [];
    return element({ name: unique(models, name), lifelines, interactions: content });
  }

  function check() {
    const kind = pick(["deadlock", "invariant", "reachable", "precedence", "once", "conformance", "refinement"]);
    return element({ name: draw(name), kind, system: draw(name), text: kind === "deadlock" ? "" : draw(raw) });
  }

  return {
    name: draw(name),
    note: draw(text),
    declarations: some(() => element({ text: (pick(["", "type ", "input ", "crash "]) + draw(raw)).trim() })),
    charts: some(chart),
    scenarios: some(scenario),
    texts: some(() => element({ name: unique(models, name), language: pick(["cspm", "kiltera"]), text: draw(text) })),
    systems: some(() => element({ name: unique(systems, identifier), run: draw(raw), hide: draw(raw) })),
    checks: some(check),
    layout,
  };
});

/** Every element of a project, in a fixed order. */
export function elementsOf(value) {
  if (typeof value !== "object") return [];
  const inner = Object.keys(value).sort();
  return [...(value.id ? [value] : []), ...inner.flatMap((key) => elementsOf(value[key]))];
}

/** A project with its ids replaced by numbers, for comparison with another. */
export function withoutIds(project) {
  const numbers = new Map(elementsOf(project).map(({ id }, index) => [`"${id}"`, `"#${index}"`]));
  return JSON.parse(JSON.stringify(project).replace(/"\w+"/g, (word) => numbers.get(word) ?? word));
}
