import { same, textsFor } from "./random-texts.ts";

/** A random chart that listens for the messages in `heard`. */
export function randomChart(dice, name, heard, options) {
  const { below, chance, oneOf } = dice;
  const { concurrent, timed, statemate } = options;
  const states = [];
  const add = (kind, parent, initial) => {
    const texts = { entry: same(""), exit: same("") };
    states.push({ id: `${name}S${states.length}`, name: `S${states.length}`, kind, parent, initial, ...texts });
    return states.at(-1);
  };
  const grow = (parent, depth, inParallel) => {
    const count = inParallel ? 2 + below(2) : 1 + below(3);
    const marked = below(count);
    for (let i = 0; i < count; i++) {
      const nests = depth < 3 && states.length < (statemate ? 6 : 8) && chance(inParallel ? 85 : concurrent ? 60 : 35);
      const parallel = nests && chance(inParallel ? 15 : concurrent ? 75 : 30);
      const kind = parallel ? "parallel" : !nests && !inParallel && chance(20) ? "final" : "state";
      const { id } = add(kind, parent, !inParallel && i === marked);
      if (nests) grow(id, depth + 1, parallel);
    }
  };
  grow(undefined, 0, false);

  const real = [...states];
  const { test, actions } = textsFor(dice, real, options);
  for (const state of real) for (const field of ["entry", "exit"]) if (chance(25)) state[field] = actions(false, 1);
  const childrenOf = (id) => real.filter(({ parent }) => parent === id);
  const within = (id) => childrenOf(id).flatMap((child) => [child, ...within(child.id)]);
  const isCompound = (id) => id === undefined || real.some((state) => state.id === id && state.kind === "state");
  const composites = real.filter(({ id }) => childrenOf(id).length > 0);

  const transitions = [];
  const connect = (source, target, { trigger = {}, guard = same("true"), kind } = {}) => {
    const does = actions(trigger.payload);
    const label = `${trigger.text ?? ""} ${guard.text === "true" ? "" : `[${guard.text}]`} / ${does.text}`;
    const { events, after } = trigger;
    const id = `${name}T${transitions.length}`;
    transitions.push({
      id,
      source: source.id,
      target: target.id,
      kind,
      events,
      after,
      guard: guard.js,
      action: does.js,
      label,
    });
  };
  const triggerFor = (source) => {
    if (chance(7)) return {};
    if (timed && chance(25)) return ((after) => ({ text: `after ${after}s`, after }))(1 + below(3));
    if (within(source.id).some(({ kind }) => kind === "final") && chance(30))
      return { text: "onDone", events: [`done.state.${source.name}`] };
    if (concurrent && chance(3)) return { text: "*", events: ["*"] };
    if (chance(12)) return ((events) => ({ text: events.join(", "), events }))(oneOf(DESCRIPTORS));
    const event = chance(20)
      ? oneOf(["f", "g", statemate ? "g" : "p"])
      : concurrent && chance(60)
        ? "go"
        : oneOf(heard);
    const payload = ["m", "put", "p"].includes(event) && chance(60);
    return { text: `${event}${payload ? "(v)" : ""}`, events: [event], payload };
  };
  const labelFor = (source) => {
    const trigger = triggerFor(source);
    if (trigger.text && chance(55)) return { trigger };
    return { trigger, guard: chance(10) ? same(oneOf(["lucky", "!lucky && !b"])) : test(trigger.payload) };
  };
  const leadTo = (pseudo) => {
    const source = oneOf(real);
    connect(source, pseudo, { trigger: { text: "go", events: ["go"] }, guard: chance(70) ? undefined : test(false) });
  };

  if (chance(10)) connect(add("start"), oneOf(real));
  for (const { id, kind } of composites) {
    if (kind === "state" && chance(20)) connect(add("start", id), oneOf(within(id)));
    if (chance(60)) continue;
    const history = add(oneOf(["history", "deepHistory"]), id);
    if (chance(60)) connect(history, oneOf(history.kind === "history" ? childrenOf(id) : within(id)));
    leadTo(history);
    leadTo(history);
  }
  const near = oneOf(real);
  if (isCompound(near.parent) && chance(40)) {
    const choice = add("choice", near.parent);
    leadTo(choice);
    for (const guard of [test(false), test(false), { text: "else", js: "true" }])
      connect(choice, oneOf(real), { guard });
  }
  for (const { id, kind, parent } of composites) {
    const ends = () =>
      childrenOf(id)
        .slice(0, 2)
        .map((region) => oneOf([region, ...within(region.id)]));
    if (kind !== "parallel" || !isCompound(parent)) continue;
    if (chance(40)) {
      const fork = add("fork", parent);
      leadTo(fork);
      for (const end of ends()) connect(fork, end);
    }
    if (chance(40)) {
      const join = add("join", parent);
      for (const end of ends()) connect(end, join);
      connect(join, oneOf(real), {
        trigger: { text: "put", events: ["put"] },
        guard: chance(70) ? undefined : test(false),
      });
    }
  }
  for (let left = 2 + real.length + below(2 * real.length); left > 0; left--) {
    const source = oneOf(real);
    const label = labelFor(source);
    if (label.trigger.text && chance(15)) connect(source, source, { ...label, kind: "internal" });
    else if (composites.includes(source) && chance(25))
      connect(source, oneOf(within(source.id)), { ...label, kind: "local" });
    else connect(source, oneOf(chance(60) ? childrenOf(source.parent) : real), label);
  }
  return { name, states, transitions, semantics: statemate ? "statemate" : undefined };
}

const DESCRIPTORS = [["go", "g"], ["f.sub"], ["f.*"], ["done"], ["done.state", "put"]];
