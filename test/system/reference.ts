import { interpreter } from "./reference-chart.ts";

const aged = (local, seconds) => ({
  ...local,
  timers: Object.fromEntries(Object.entries(local.timers).map(([id, left]) => [id, left && left - seconds])),
  pending: local.pending.map((each) => ({ ...each, left: each.left && each.left - seconds })),
});

const clocksOf = ({ timers, pending }) => [...Object.values(timers), ...pending.map(({ left }) => left)];

const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b));

/** The system as `starts` and `next`. A state is "fault", or the charts' own states and the queues. */
export function reference({ charts, capacity }) {
  const used = new Set();
  const machines = charts.map((chart) => interpreter(chart, used));
  const unit = [...JSON.stringify(charts).matchAll(/after (\d)s/g)].map(([, delay]) => Number(delay)).reduce(gcd, 0);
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
    const inputs = steps.length;
    for (const [i, local] of state.locals.entries()) {
      steps.push(...machines[i].expire(local).map((after) => ({ target: put(state, i, after) })));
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
    // Time passes only when the system can do nothing by itself, and jumps if the environment can do nothing either.
    const running = state.locals.flatMap(clocksOf).filter(Boolean);
    if (steps.length === inputs && running.length > 0) {
      const seconds = inputs > 0 ? unit : Math.min(...running);
      steps.push({ seconds, target: { ...state, locals: state.locals.map((local) => aged(local, seconds)) } });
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
  return { starts, next, used, ended: (state) => machines.every((machine, i) => machine.ended(state.locals[i])) };
}
