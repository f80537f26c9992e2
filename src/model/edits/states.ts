import type { Id } from "../../language/diagnostic.ts";
import { capitalised, freshName } from "../../language/names.ts";
import { type Chart, isPseudo, newId, type Point, type Project, type State } from "../project.ts";
import { renameStateUses } from "./references.ts";
import { append, chartOf, mend, namesOf, stateOf, withDescendants } from "./tree.ts";

const newState = (chart: Chart, name: string): State => ({
  id: newId(),
  name: freshName(name, namesOf(chart.states)),
  kind: "state",
});

/**
 * Adds a state to `holder`: a chart, or a state that is neither final nor a pseudo-state. Without a position the
 * canvas finds it room.
 */
export function addState(draft: Project, holder: Id, position?: Point): Id {
  const chart = chartOf(draft, holder);
  const state = newState(chart, "State");
  append(chart, holder, [state]);
  if (position) draft.layout.positions[state.id] = position;
  return state.id;
}

/** Gives the state the nearest free name to `wanted`, wherever it is named. A blank changes nothing. */
export function renameState(draft: Project, id: Id, wanted: string): void {
  const chart = chartOf(draft, id);
  const state = stateOf(chart, id);
  const name = freshName(wanted.trim(), namesOf(chart.states, id));
  if (!name || name === state.name) return;
  delete state.unnamed;
  renameStateUses(draft, chart, state.name, name);
  state.name = name;
}

/** Renames those of `states`, which are in `from`, whose names are taken in `to`. */
export function makeRoomFor(draft: Project, from: Chart, states: State[], to: Chart): void {
  const there = namesOf(to.states);
  const taken = new Set([...there, ...namesOf(from.states)]);
  for (const state of states.filter(({ name }) => there.has(name))) {
    const name = freshName(state.name, taken);
    renameStateUses(draft, from, state.name, name);
    taken.add(name);
    state.name = name;
  }
}

/** Whether some transition joins these states, or those inside them, to the rest of their chart. */
export function isTied(chart: Chart, ids: Id[]): boolean {
  const inside = withDescendants(chart, ids);
  return chart.transitions.some(({ source, target }) => inside.has(source) !== inside.has(target));
}

/**
 * Moves states of one chart, none inside another, into `holder`, which must lie outside them.
 * It may be in another chart unless they are tied to their own.
 */
export function nestStates(draft: Project, ids: Id[], holder: Id): void {
  const [from, to] = [chartOf(draft, ids[0]), chartOf(draft, holder)];
  for (const id of ids) {
    const root = stateOf(from, id);
    if ((root.parent ?? from.id) === holder) continue;
    const inside = withDescendants(from, [id]);
    const states = from.states.filter((state) => inside.has(state.id));
    if (from !== to) {
      makeRoomFor(draft, from, states, to);
      to.transitions.push(...from.transitions.filter(({ source }) => inside.has(source)));
      from.transitions = from.transitions.filter(({ source }) => !inside.has(source));
    }
    from.states = from.states.filter((state) => !inside.has(state.id));
    delete root.initial;
    append(to, holder, states);
  }
  mend(draft, from);
}

/** Puts siblings, which are not regions, into a new state. What was entered by default still is. */
export function wrapStates(draft: Project, ids: Id[]): Id {
  const chart = chartOf(draft, ids[0]);
  const states = chart.states.filter(({ id }) => ids.includes(id));
  const [{ parent }] = states;
  const initial = states.find((state) => state.initial);
  const wrapper: State = { ...newState(chart, "Group"), ...(parent && { parent }) };
  chart.states.splice(chart.states.indexOf(states[0]), 0, wrapper);
  nestStates(
    draft,
    states.map(({ id }) => id),
    wrapper.id,
  );
  if (initial) initial.initial = true;
  if (initial || states.some(({ kind }) => kind === "start")) makeInitial(draft, wrapper.id);
  // They keep their positions, which now count from it.
  draft.layout.positions[wrapper.id] = { x: 0, y: 0 };
  return wrapper.id;
}

/** For a state with children. */
export function toggleFolded({ layout }: Project, id: Id): void {
  if (layout.folded?.[id]) delete layout.folded[id];
  else layout.folded = { ...layout.folded, [id]: true };
}

/** Unfolds whatever hides these states, or both ends of these transitions. */
export function uncover({ charts, layout: { folded } }: Project, ids: Id[]): void {
  for (const chart of charts)
    for (const { id } of chart.states.filter((state) => folded?.[state.id])) {
      const hidden = withDescendants(chart, [id]);
      hidden.delete(id);
      for (const each of chart.transitions) if (hidden.has(each.source) && hidden.has(each.target)) hidden.add(each.id);
      if (ids.some((each) => hidden.has(each))) delete folded![id];
    }
}

/** Adds an empty region. A state that was not parallel first gets one that takes over its children. */
export function addRegion(draft: Project, id: Id): Id {
  const chart = chartOf(draft, id);
  const state = stateOf(chart, id);
  if (state.kind !== "parallel") {
    state.kind = "parallel";
    const first = { ...newState(chart, "Region"), parent: id };
    for (const child of chart.states) if (child.parent === id) child.parent = first.id;
    chart.states.splice(chart.states.indexOf(state) + 1, 0, first);
    // Its children keep their positions, which now count from it.
    if (chart.states.some(({ parent }) => parent === first.id)) draft.layout.positions[first.id] = { x: 0, y: 0 };
  }
  const region = newState(chart, "Region");
  append(chart, id, [region]);
  return region.id;
}

export function makeInitial(draft: Project, id: Id): void {
  const chart = chartOf(draft, id);
  const chosen = stateOf(chart, id);
  for (const state of chart.states) if (state !== chosen && state.parent === chosen.parent) delete state.initial;
  chosen.initial = true;
}

/**
 * For a state with no children, and with no actions if it is to be a pseudo-state. One that the user has not named is
 * called after its kind.
 */
export function setKind(draft: Project, id: Id, kind: Exclude<State["kind"], "parallel">): void {
  const state = stateOf(chartOf(draft, id), id);
  const nameless = state.unnamed || /^State\d*$/.test(state.name);
  state.kind = kind;
  if (kind === "start") delete state.initial;
  if (!nameless || (kind === "final" && !state.unnamed)) return;
  renameState(draft, id, capitalised(kind));
  if (isPseudo(state)) state.unnamed = true;
}

/** A blank text removes the action. */
export function setAction(draft: Project, id: Id, field: "entry" | "exit", text: string): void {
  const state = stateOf(chartOf(draft, id), id);
  if (text) state[field] = text;
  else delete state[field];
}
