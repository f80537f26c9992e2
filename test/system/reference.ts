import { INITIAL } from "./random.ts";

// A naive interpreter: the SCXML algorithm on sets of states, with JavaScript itself for guards and actions.

class Fault extends Error {}
export class Endless extends Error {}

const fault = () => {
  throw new Fault();
};

const compiled = new Map();

function execute(code, data, tools) {
  if (!compiled.has(code)) compiled.set(code, new Function("scope", `with (scope) { ${code} }`));
  const at = (list, i) => list[i] ?? fault();
  const divide = (a, b) => (b === 0 ? fault() : Math.trunc(a / b));
  const scope = new Proxy(
    { ...tools, at, divide },
    {
      has: () => true,
      get: (extra, name) => (name in data ? data[name] : extra[name]),
      set: (_, name, value) => (name === "x" && value > 2 ? fault() : Reflect.set(data, name, value === 0 ? 0 : value)),
    },
  );
  return compiled.get(code)(scope);
}

function interpreter({ states, transitions }) {
  const byId = new Map(states.map((state) => [state.id, state]));
  const children = (id) => states.filter(({ parent }) => parent === id);
  const ancestors = (id) => (id === undefined ? [] : [byId.get(id).parent, ...ancestors(byId.get(id).parent)]);
  const inside = (id, outer) => ancestors(id).includes(outer);
  const isParallel = (id) => byId.get(id)?.kind === "parallel";
  const domain = ({ source, target }) => ancestors(source).find((outer) => !isParallel(outer) && inside(target, outer));
  const exitSet = (t, active) => active.filter((id) => inside(id, domain(t)));

  function select({ active, data }, event, tools) {
    const enabled = [];
    for (const atomic of active.filter((id) => children(id).length === 0)) {
      const found = [atomic, ...ancestors(atomic)]
        .flatMap((id) => transitions.filter((t) => t.source === id && t.event === event))
        .find((t) => execute(`return ${t.guard}`, data, { ...tools, In: (id) => active.includes(id) }));
      if (found && !enabled.includes(found)) enabled.push(found);
    }
    let kept = [];
    for (const t of enabled) {
      const rivals = kept.filter((u) => exitSet(u, active).some((id) => exitSet(t, active).includes(id)));
      if (rivals.every((u) => inside(t.source, u.source))) kept = [...kept.filter((u) => !rivals.includes(u)), t];
    }
    return kept;
  }

  function microstep(local, fired, tools, first) {
    const next = structuredClone(local);
    const run = (code) =>
      execute(code, next.data, {
        ...tools,
        send: (...message) => next.outbox.push(message),
        raise: (event) => next.raised.push(event),
      });
    const left = local.active.filter((id) => fired.some((t) => exitSet(t, local.active).includes(id)));
    for (const id of left.toReversed()) run(byId.get(id).exit.js);
    for (const t of fired) run(t.action);
    const entering = new Set(
      fired.flatMap((t) => [t.target, ...ancestors(t.target).filter((id) => inside(id, domain(t)))]),
    );
    for (const { id } of [{ id: undefined }, ...states]) {
      if (id === undefined ? !first : !entering.has(id)) continue;
      const inner = children(id);
      if (isParallel(id)) for (const child of inner) entering.add(child.id);
      else if (inner.length > 0 && !inner.some((child) => entering.has(child.id)))
        entering.add(inner.find((child) => child.initial).id);
    }
    for (const { id, entry } of states) if (entering.has(id)) run(entry.js);
    next.active = states
      .map(({ id }) => id)
      .filter((id) => entering.has(id) || (local.active.includes(id) && !left.includes(id)));
    return next;
  }

  /** What each value of the free choice leads to: `taken` if it enables a transition, else `otherwise`. */
  function react(local, event, v, depth, otherwise) {
    const selections = [true, false].map((lucky) => select(local, event, { v, lucky }));
    if (String(selections[0].map(({ id }) => id)) === String(selections[1].map(({ id }) => id))) selections.pop();
    return selections.flatMap((fired) =>
      fired.length > 0 ? complete(() => microstep(local, fired, { v }), depth + 1) : otherwise(),
    );
  }

  function complete(step, depth) {
    if (depth > 8) throw new Endless();
    let local: ReturnType<typeof step>;
    try {
      local = step();
    } catch (thrown) {
      if (thrown instanceof Fault) return ["fault"];
      throw thrown;
    }
    return react(local, undefined, undefined, depth, () => {
      if (local.raised.length === 0) return [local];
      const rest = { ...local, raised: local.raised.slice(1) };
      return react(rest, local.raised[0], undefined, depth, () => complete(() => rest, depth + 1));
    });
  }

  const finished = (id, active) =>
    isParallel(id)
      ? children(id).every((child) => finished(child.id, active))
      : children(id).some((child) => child.kind === "final" && active.includes(child.id));
  return {
    starts: () => complete(() => microstep({ active: [], data: INITIAL, outbox: [], raised: [] }, [], {}, true), 0),
    receive: (local, event, [v], otherwise = []) =>
      local.outbox.length > 0 ? [] : react(local, event, v, 0, () => otherwise),
    hears: (event) => transitions.some((t) => t.event === event),
    ended: ({ active, outbox }) =>
      outbox.length === 0 && (finished(undefined, active) || (isParallel(active[0]) && finished(active[0], active))),
  };
}

/** The system as `starts` and `next`. A state is "fault", or the charts' own states and the queues. */
export function reference({ charts, capacity }) {
  const machines = charts.map(interpreter);
  const listeners = (channel) => machines.flatMap((machine, i) => (machine.hears(channel) ? [i] : []));
  const put = (state, i, local) => (local === "fault" ? local : { ...state, locals: state.locals.with(i, local) });
  const deliver = (state, receivers, [channel, values], otherwise) =>
    receivers.flatMap((i) =>
      machines[i].receive(state.locals[i], channel, values, otherwise?.(i)).map((local) => put(state, i, local)),
    );

  function next(state) {
    if (state === "fault") return [];
    const steps = [];
    const emit = ([channel, values], targets) =>
      steps.push(...targets.map((target) => ({ event: [channel, ...values].join("."), target })));
    for (const message of [
      ["go", []],
      ["put", [0]],
      ["put", [1]],
      ["put", [2]],
    ])
      emit(message, deliver(state, listeners(message[0]), message));
    for (const [i, local] of state.locals.entries()) {
      const [message, ...outbox] = local.outbox;
      if (!message) continue;
      const [channel] = message;
      const sent = put(state, i, { ...local, outbox });
      const others = listeners(channel).filter((j) => j !== i);
      if (capacity[channel] && listeners(channel).length > 0) {
        const queue = [...state.queues[channel], message];
        if (queue.length <= capacity[channel])
          emit(message, [{ ...sent, queues: { ...state.queues, [channel]: queue } }]);
      } else emit(message, others.length > 0 ? deliver(sent, others, message) : [sent]);
    }
    for (const [channel, [head, ...rest]] of Object.entries(state.queues)) {
      if (!head) continue;
      const taken = { ...state, queues: { ...state.queues, [channel]: rest } };
      steps.push(...deliver(taken, listeners(channel), head, (i) => [state.locals[i]]).map((target) => ({ target })));
    }
    return steps;
  }

  let starts = [{ locals: [], queues: { m: [], k: [] } }];
  for (const machine of machines) {
    starts = starts.flatMap((state) =>
      machine
        .starts()
        .map((local) =>
          state === "fault" || local === "fault" ? "fault" : { ...state, locals: [...state.locals, local] },
        ),
    );
  }
  return { starts, next, ended: (state) => machines.every((machine, i) => machine.ended(state.locals[i])) };
}
