import fc from "fast-check";

// Random systems of charts. Each guard and action comes as the product's text and as JavaScript for the reference.

const VARIABLES = ["x: 0..2 = 0", "b = false", "n = 0", "row: (0..2)[2] = [0, 1]", "r = {p: 0, q: false}"];
export const INITIAL = { x: 0, b: false, n: 0, row: [0, 1], r: { p: 0, q: false } };

const same = (text) => ({ text, js: text });

const GUARDS = ["x < 2", "x == 1", "b", "!b", "x != n || r.q", "row[x % 2] > 0", "n - x < 0 && !b"].map(same);
const ASSIGNMENTS = [
  "x = (x + 1) % 3",
  "x = 0",
  "b = !b",
  "b = x > 0",
  "n = (n - 1) % 2",
  "n = x",
  "row[x % 2] = x",
  "r.q = b",
  "r.p = x > 1 ? 1 : 0",
].map(same);
const RISKY = [
  same("x += 1"),
  { text: "x = row[x]", js: "x = at(row, x)" },
  { text: "n = 2 / x", js: "n = divide(2, x)" },
];

function build(next, { concurrent, risky }) {
  const below = (count) => next() % count;
  const chance = (percent) => below(100) < percent;
  const oneOf = (items) => items[below(items.length)];
  const capacity = { m: oneOf([0, 0, 1, 2]), k: oneOf([0, 0, 2]) };
  const chartCount = concurrent ? 1 : 1 + below(3);

  const charts = Array.from({ length: chartCount }, (_, c) => {
    const name = `C${c}`;
    const heard = ["go", "go", "put", ...["m", "k"].filter((channel, i) => !capacity[channel] || c === i % chartCount)];
    const action = (payload, depth = 0) => {
      const roll = below(100);
      if (roll < 40) return oneOf(risky && chance(15) ? RISKY : ASSIGNMENTS);
      if (roll < 48 && payload) return same("x = v");
      if (roll < 76) {
        const [channel, value] = oneOf([["m", "x"], ["m", "1"], ["k"], ["out", "x, b"], ["log", String(below(9))]]);
        return { text: `send ${channel}${value ? `(${value})` : ""}`, js: `send("${channel}", [${value ?? ""}])` };
      }
      if (roll < 84) return ((event) => ({ text: `raise ${event}`, js: `raise("${event}")` }))(oneOf(["f", "g"]));
      if (depth > 1) return oneOf(ASSIGNMENTS);
      const [test, yes, no] = [oneOf(GUARDS), actions(payload, depth + 1), actions(payload, depth + 1)];
      return {
        text: `if (${test.text}) { ${yes.text} } else { ${no.text} }`,
        js: `if (${test.js}) { ${yes.js} } else { ${no.js} }`,
      };
    };
    const actions = (payload, depth) => {
      const some = Array.from({ length: below(3) }, () => action(payload, depth));
      return { text: some.map(({ text }) => text).join("; "), js: some.map(({ js }) => js).join("; ") };
    };

    const states = [];
    const grow = (parent, depth, inParallel) => {
      const count = inParallel ? 2 + below(2) : 1 + below(3);
      const marked = below(count);
      for (let i = 0; i < count; i++) {
        const nests = depth < 3 && states.length < 12 && chance(inParallel ? 85 : concurrent ? 60 : 25);
        const kind =
          nests && chance(inParallel ? 15 : concurrent ? 75 : 30)
            ? "parallel"
            : !nests && !inParallel && chance(12)
              ? "final"
              : "state";
        const [entry, exit] = [0, 1].map(() => (chance(25) ? actions(false, 1) : same("")));
        const state = {
          id: `${name}S${states.length}`,
          name: `S${states.length}`,
          kind,
          parent,
          initial: !inParallel && i === marked,
          entry,
          exit,
        };
        states.push(state);
        if (nests) grow(state.id, depth + 1, kind === "parallel");
      }
    };
    grow(undefined, 0, false);

    const transitions = Array.from({ length: 1 + states.length + below(2 * states.length) }, (_, t) => {
      const source = oneOf(states);
      const target = oneOf(chance(60) ? states.filter(({ parent }) => parent === source.parent) : states);
      const event = chance(8)
        ? undefined
        : chance(15)
          ? oneOf(["f", "g"])
          : concurrent && chance(60)
            ? "go"
            : oneOf(heard);
      const payload = (event === "m" || event === "put") && chance(60);
      const other = oneOf(states);
      const guards = [
        ...GUARDS,
        { text: `in(${other.name})`, js: `In("${other.id}")` },
        ...(payload ? [same("v != x"), same("v == 1")] : []),
      ];
      const guard =
        event && chance(55) ? same("true") : chance(10) ? oneOf([same("lucky"), same("!lucky && !b")]) : oneOf(guards);
      const does = actions(payload, 0);
      const label = `${event ?? ""}${payload ? "(v)" : ""} [${guard.text}] / ${does.text}`;
      return {
        id: `${name}T${t}`,
        source: source.id,
        target: target.id,
        event,
        guard: guard.js,
        action: does.js,
        label,
      };
    });
    return { name, states, transitions };
  });
  return { charts, capacity };
}

/** `concurrent` gives one chart, rich in regions that react to the same event; `risky` allows actions that can fault. */
export const systems = (options) =>
  fc.noShrink(fc.infiniteStream(fc.noBias(fc.nat()))).map((stream) => build(() => stream.next().value, options));

export function projectFor({ charts, capacity }, checks = []) {
  const queue = (channel) => (capacity[channel] ? ` queue ${capacity[channel]}` : "");
  const declarations = ["input go", "input put: 0..2", `channel m: 0..2${queue("m")}`, `channel k${queue("k")}`];
  return {
    name: "Random",
    note: "",
    declarations: declarations.map((text, i) => ({ id: `D${i}`, text })),
    charts: charts.map(({ name, states, transitions }) => ({
      id: name,
      name,
      variables: VARIABLES.map((text, i) => ({ id: `${name}V${i}`, text })),
      states: states.map((state) => ({ ...state, entry: state.entry.text, exit: state.exit.text })),
      transitions,
    })),
    scenarios: [],
    texts: [],
    systems: [],
    checks: checks.map(([kind, text = ""], i) => ({ id: `K${i}`, name: "", kind, system: "", text })),
    layout: { positions: {}, bends: {} },
  };
}
