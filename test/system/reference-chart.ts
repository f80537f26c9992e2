import { INITIAL } from "./random-texts.ts";
import { matches, treeOf } from "./reference-tree.ts";

// A naive interpreter of one chart, on sets of states, with JavaScript itself for guards and actions. It follows the
// algorithm of W3C SCXML, or the rules of Statemate, and shares nothing with the product.

class Fault extends Error {}
export class Endless extends Error {}

/** A step is given up after so many microsteps, over all its ways. */
const MOST_MICROSTEPS = 40;

const fault = () => {
  throw new Fault();
};

/** Transitions with the same source and delay share a timer. */
const timerOf = ({ source, after }) => `${source} ${after}`;

const compiled = new Map();

/** Runs code whose variables are those of `tools.data`. */
function execute(code, tools) {
  if (!compiled.has(code)) compiled.set(code, new Function("scope", `with (scope) { ${code} }`));
  const helpers = { at: (list, i) => list[i] ?? fault(), divide: (a, b) => (b === 0 ? fault() : Math.trunc(a / b)) };
  const scope = new Proxy(tools, {
    has: () => true,
    get: (_, name) => tools.data[name] ?? tools[name] ?? helpers[name],
    set: (_, name, value) =>
      name === "x" && value > 2 ? fault() : Reflect.set(tools.data, name, value === 0 ? 0 : value),
  });
  return compiled.get(code)(scope);
}

const product = (lists) =>
  lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);
const distinct = (items, keyOf = JSON.stringify) => [...new Map(items.map((item) => [keyOf(item), item])).values()];

/** The states that it enters and the transitions that it fires are added to `used`. */
export function interpreter(chart, used) {
  const tree = treeOf(chart);
  const { transitions, isDescendant, exitSet, domainOf } = tree;
  const statemate = chart.semantics === "statemate";

  const written = JSON.stringify(chart);
  /** Delayed events keep their order if they have one delay, and are cancelled together or not at all. */
  const lineOf = (delay, id) => `${delay} ${written.includes(`cancel ${id}`) && id}`;

  /** An input has `events`, or `expired` timers, or neither. A chart at rest has nothing eventless to do. */
  function isEnabled(t, { active, data }, { events = [], expired = [], v, atRest }, lucky) {
    const eventless = !t.events && !t.after && !atRest && (statemate || events.length === 0);
    const triggered =
      eventless || (t.after && expired.includes(timerOf(t))) || events.some((event) => matches(t.events ?? [], event));
    const tools = { data, v, lucky, In: (id) => active.includes(id) };
    return triggered && t.sources.every((id) => active.includes(id)) && execute(`return ${t.guard}`, tools);
  }

  function selectAsScxml({ active }, enabled) {
    const selected = active
      .filter((id) => tree.children(id).length === 0)
      .map(
        (atomic) => [atomic, ...tree.ancestors(atomic)].flatMap((id) => enabled.filter((t) => t.sources[0] === id))[0],
      );
    let kept = [];
    for (const t of new Set(selected.filter(Boolean))) {
      const rivals = kept.filter((u) => exitSet(u, active).some((id) => exitSet(t, active).includes(id)));
      if (rivals.every((u) => isDescendant(t.sources[0], u.sources[0])))
        kept = [...kept.filter((u) => !rivals.includes(u)), t];
    }
    return [kept];
  }

  function selectAsStatemate({ active }, enabled) {
    const isFirst = (t) => !tree.is(t.source, "choice") || enabled.find(({ source }) => source === t.source) === t;
    const moving = enabled.filter((t) => t.targets.length > 0 && isFirst(t));
    const highest = moving.filter((t) => !moving.some((u) => isDescendant(domainOf(t), domainOf(u))));
    const scopes = [...new Set(highest.map(domainOf))];
    return product(scopes.map((scope) => highest.filter((t) => domainOf(t) === scope))).map((chosen) => {
      const left = chosen.flatMap((t) => exitSet(t, active));
      const fired = [...chosen, ...enabled.filter((t) => t.targets.length === 0 && !left.includes(t.source))];
      return tree.inPostOrder(fired);
    });
  }

  /** The results of one microstep: several, if its writes race. */
  function microstep(local, fired, v) {
    const next = { ...structuredClone(local), raised: statemate ? [] : [...local.raised] };
    const writes = new Map();
    const tools = {
      v,
      data: next.data,
      In: (id) => (statemate ? local : next).active.includes(id),
      send: (...message) => next.outbox.push(message),
      raise: (event, value) => next.raised.push([event, value]),
      later: (left, id, event, value) =>
        next.pending.push(
          left > 0 ? { left, id, event, value, line: lineOf(left, id) } : { left, event, value, queued: true },
        ),
      cancel: (id) => Object.assign(next, { pending: next.pending.filter((each) => each.id !== id) }),
      write(name, assign) {
        if (!statemate) return assign();
        tools.data = structuredClone(local.data);
        assign();
        writes.set(name, [...(writes.get(name) ?? []), [name, tools.data[name]]]);
        tools.data = next.data;
      },
    };
    const timersOf = (id) => transitions.filter((t) => t.after && t.source === id);
    const exited = local.active.filter((id) => fired.some((t) => exitSet(t, local.active).includes(id)));
    next.history = tree.recordHistory(local, exited);
    for (const id of exited.toReversed()) {
      execute(tree.state(id).exit.js, tools);
      next.active = next.active.filter((each) => each !== id);
      for (const t of timersOf(id)) next.timers[timerOf(t)] = null;
    }
    for (const t of fired) execute(t.action, tools);
    const { entered, defaults } = tree.entrySet(fired, next.history);
    for (const id of [...entered, ...fired.map((t) => t.id)]) used.add(id);
    // The W3C algorithm drops the action of a history's default if the history's parent was not left. Here it runs.
    for (const [id, action] of defaults) if (!entered.includes(id)) execute(action, tools);
    for (const id of entered) {
      next.active = tree.inOrder([...next.active, id]);
      for (const t of timersOf(id)) next.timers[timerOf(t)] = t.after;
      execute(`${tree.state(id).entry.js}; ${defaults.get(id) ?? ""}`, tools);
      for (const event of tree.doneEvents(id, next.active)) tools.raise(event);
    }
    return product([...writes.values()].map((values) => distinct(values))).map((chosen) => ({
      ...next,
      data: { ...next.data, ...Object.fromEntries(chosen) },
    }));
  }

  /** Every way to go on from an input, for each value of the free choice; `otherwise` where nothing is enabled. */
  function react(local, input, work, otherwise) {
    const selections = [true, false].flatMap((lucky) =>
      (statemate ? selectAsStatemate : selectAsScxml)(
        local,
        transitions.filter((t) => isEnabled(t, local, input, lucky)),
      ),
    );
    return distinct(selections, (fired) => String(fired.map(({ id }) => id))).flatMap((fired) =>
      fired.length > 0 ? complete(() => microstep(local, fired, input.v), work) : otherwise(),
    );
  }

  /** Takes a microstep, and runs to completion. */
  function complete(step, work) {
    if (++work.done > MOST_MICROSTEPS) throw new Endless();
    let results: ReturnType<typeof step>;
    try {
      results = step();
    } catch (thrown) {
      if (thrown instanceof Fault) return ["fault"];
      throw thrown;
    }
    return results.flatMap((local) => {
      if (statemate)
        return react(local, { events: local.raised.map(([event]) => event) }, work, () => [{ ...local, raised: [] }]);
      return react(local, {}, work, () => {
        if (local.raised.length === 0) return [local];
        const [[event, v], ...raised] = local.raised;
        const rest = { ...local, raised };
        return react(rest, { events: [event], v }, work, () => complete(() => [rest], work));
      });
    });
  }

  const timers = Object.fromEntries(transitions.filter((t) => t.after).map((t) => [timerOf(t), null]));
  const history = Object.fromEntries(
    chart.states.filter(({ kind }) => /history/i.test(kind)).map(({ id }) => [id, null]),
  );
  const unstarted = { active: [], data: INITIAL, history, outbox: [], raised: [], timers, pending: [] };
  return {
    starts: () => complete(() => microstep(unstarted, [tree.defaultOf(undefined)]), { done: 0 }),
    /** An event that it has queued for itself with no delay goes before any message. */
    receive: (local, event, [v], otherwise = []) =>
      local.outbox.length > 0 || local.pending.some(({ queued }) => queued)
        ? []
        : react(local, { events: [event], v, atRest: true }, { done: 0 }, () => otherwise),
    /** The steps that it takes by itself: the first event of its own queue, or else any timer or delayed event that is due. */
    expire(local) {
      if (local.outbox.length > 0) return [];
      const ripe = Object.keys(timers).filter((timer) => local.timers[timer] === 0);
      const timeouts = (statemate && ripe.length > 0 ? [ripe] : ripe.map((timer) => [timer])).map((expired) => [
        { ...local, timers: { ...local.timers, ...Object.fromEntries(expired.map((timer) => [timer, null])) } },
        { expired },
      ]);
      const queued = local.pending.find((each) => each.queued);
      const due = queued
        ? [queued]
        : local.pending.filter(
            (each) => each.left === 0 && each === local.pending.find(({ line }) => line === each.line),
          );
      const events = due.map((first) => [
        { ...local, pending: local.pending.filter((each) => each !== first) },
        { events: [first.event], v: first.value },
      ]);
      return [...(queued ? [] : timeouts), ...events].flatMap(([rest, input]) =>
        react(rest, { ...input, atRest: true }, { done: 0 }, () => [rest]),
      );
    },
    /** A wildcard does not make it listen for what it sends itself. */
    hears: (event) =>
      transitions.some(
        ({ events = [] }) => matches(events, event) && (events[0] !== "*" || ["go", "put"].includes(event)),
      ),
    ended: ({ active, outbox }) =>
      outbox.length === 0 &&
      (tree.isInFinalState(undefined, active) ||
        (tree.is(active[0], "parallel") && tree.isInFinalState(active[0], active))),
  };
}
