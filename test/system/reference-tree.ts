import { inTreeOrder } from "./random.ts";

// What both semantics share, named as in Appendix D of W3C SCXML. A state is its id, and the root is undefined.

export const matches = (descriptors, event) =>
  descriptors.some((descriptor) => descriptor === "*" || `${event}.`.startsWith(`${descriptor.replace(/\.\*$/, "")}.`));

export function treeOf(chart) {
  const states = inTreeOrder(chart.states);
  const state = (id) => states.find((each) => each.id === id);
  const is = (id, ...kinds) => kinds.includes(state(id)?.kind);
  const within = (id, ...kinds) =>
    states.filter((each) => each.parent === id && kinds.includes(each.kind)).map(({ id }) => id);
  // A choice is a state that eventless transitions leave.
  const children = (id) => within(id, "state", "parallel", "final", "choice");
  const ancestors = (id) => (id === undefined ? [] : [state(id).parent, ...ancestors(state(id).parent)]);
  const isDescendant = (id, outer) => ancestors(id).includes(outer);
  const isCompound = (id) => !is(id, "parallel") && children(id).length > 0;
  const isHistory = (id) => is(id, "history", "deepHistory");
  const inOrder = (ids) => states.map(({ id }) => id).filter((id) => ids.includes(id));
  const from = (id) => chart.transitions.filter(({ source }) => source === id);

  /** A fork or a join, with the transitions on both its sides, is one transition with several targets or sources. */
  const transitions = chart.transitions.flatMap((t) => {
    if (is(t.source, "fork", "start") || isHistory(t.source) || is(t.target, "join")) return [];
    const before = is(t.source, "join") ? chart.transitions.filter(({ target }) => target === t.source) : [];
    const after = is(t.target, "fork") ? from(t.target) : [];
    const sources = before.length > 0 ? before.map(({ source }) => source) : [t.source];
    const targets = t.kind === "internal" ? [] : (after.length > 0 ? after : [t]).map(({ target }) => target);
    return { ...t, sources, targets, action: [...before, t, ...after].map(({ action }) => action).join(";") };
  });

  /** How a state is entered by default, or what a history state stands for while it is empty. */
  function defaultOf(id) {
    const [written] = from(isHistory(id) ? id : within(id, "start")[0]);
    if (written) return { targets: [written.target], action: written.action };
    if (isHistory(id)) return defaultOf(state(id).parent);
    return {
      targets: is(id, "parallel") ? children(id) : children(id).filter((child) => state(child).initial),
      action: "",
    };
  }

  /** A history state counts as a target itself. The W3C algorithm takes what it holds, and then enters states that it never left. */
  function domainOf({ sources, targets, kind }) {
    if (kind === "local" && isCompound(sources[0])) return sources[0];
    return ancestors(sources[0]).find(
      (outer) => isCompound(outer) && [...sources, ...targets].every((id) => isDescendant(id, outer)),
    );
  }

  const exitSet = (t, active) => (t.targets.length > 0 ? active.filter((id) => isDescendant(id, domainOf(t))) : []);

  function recordHistory({ active, history }, exited) {
    const recorded = { ...history };
    for (const id of exited) {
      for (const h of within(id, "history")) recorded[h] = active.filter((each) => state(each).parent === id);
      for (const h of within(id, "deepHistory"))
        recorded[h] = active.filter((each) => children(each).length === 0 && isDescendant(each, id));
    }
    return recorded;
  }

  /** The states to enter, in order, and for some of them the actions of a default transition. */
  function entrySet(fired, history) {
    const entering = new Set();
    const defaults = new Map();
    const enter = (targets, outer) => {
      for (const id of targets) addDescendants(id);
      for (const id of targets) addAncestors(id, outer);
    };
    const addRegions = (id) => {
      for (const child of children(id))
        if (![...entering].some((each) => isDescendant(each, child))) addDescendants(child);
    };
    function addDescendants(id) {
      if (isHistory(id)) {
        const { targets, action } = history[id] ? { targets: history[id], action: "" } : defaultOf(id);
        defaults.set(state(id).parent, action);
        return enter(targets, state(id).parent);
      }
      entering.add(id);
      if (is(id, "parallel")) addRegions(id);
      else if (isCompound(id)) {
        defaults.set(id, defaultOf(id).action);
        enter(defaultOf(id).targets, id);
      }
    }
    function addAncestors(id, outer) {
      for (const each of ancestors(id).slice(0, ancestors(id).indexOf(outer))) {
        entering.add(each);
        if (is(each, "parallel")) addRegions(each);
      }
    }
    for (const t of fired) if (t.targets.length > 0) enter(t.targets, t.sources && domainOf(t));
    return { entered: inOrder([...entering]), defaults };
  }

  const isInFinalState = (id, active) =>
    is(id, "parallel")
      ? children(id).every((child) => isInFinalState(child, active))
      : children(id).some((child) => is(child, "final") && active.includes(child));

  /** The done events that entering a state gives. */
  function doneEvents(id, active) {
    const [parent, grandparent] = ancestors(id);
    if (!is(id, "final") || parent === undefined) return [];
    const all = is(grandparent, "parallel") && isInFinalState(grandparent, active);
    return [parent, ...(all ? [grandparent] : [])].map((done) => `done.state.${state(done).name}`);
  }

  /** Transitions by their sources: each state after those in it, and otherwise in document order. */
  const postOrder = (id) => [...children(id).flatMap(postOrder), id];
  const inPostOrder = (some) =>
    postOrder(undefined).flatMap((id) => transitions.filter((t) => some.includes(t) && t.sources[0] === id));

  return {
    inPostOrder,
    state,
    is,
    children,
    ancestors,
    isDescendant,
    inOrder,
    transitions,
    defaultOf,
    domainOf,
    exitSet,
    recordHistory,
    entrySet,
    isInFinalState,
    doneEvents,
  };
}
