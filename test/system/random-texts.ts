// Random guards and actions. Each comes as the product's text and as JavaScript for the reference.

export const VARIABLES = ["x: 0..2 = 0", "b = false", "n = 0", "row: (0..2)[2] = [0, 1]", "r = {p: 0, q: false}"];
export const INITIAL = { x: 0, b: false, n: 0, row: [0, 1], r: { p: 0, q: false } };

export const same = (text) => ({ text, js: text });
const assignment = (text, js = text) => ({ text, js: `write("${text.match(/\w+/)}", () => { ${js} })` });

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
].map((text) => assignment(text));
const RISKY = [
  assignment("x += 1"),
  assignment("x = row[x]", "x = at(row, x)"),
  assignment("n = 2 / x", "n = divide(2, x)"),
];

/** Makers of texts for a chart with these states. With `payload`, they may read the event's value `v`. */
export function textsFor({ below, chance, oneOf }, states, { risky, timed, statemate }) {
  const test = (payload) => {
    if (payload && chance(30)) return same(oneOf(["v != x", "v == 1"]));
    const { id, name } = oneOf(states);
    return chance(25) ? { text: `in(${name})`, js: `In("${id}")` } : oneOf(GUARDS);
  };
  const raise = () => {
    const [event, value] = oneOf([["f"], ["g"], ["f.sub"], statemate ? ["g"] : ["p", "x"]]);
    const text = `raise ${event}${value ? `(${value})` : ""}`;
    if (!timed || chance(25)) return { text, js: `raise("${event}", ${value})` };
    // Each is cancelled first, so that only so many can be pending.
    const [delay, id] = [below(3), oneOf(["one", "two"])];
    const cancel = { text: `cancel ${id}`, js: `cancel("${id}")` };
    const later = { text: `${text} after ${delay}s as ${id}`, js: `later(${delay}, "${id}", "${event}", ${value})` };
    return chance(25) ? cancel : join([cancel, later]);
  };
  const action = (payload, depth) => {
    const roll = below(100);
    if (roll < 36) return oneOf(risky && chance(15) ? RISKY : ASSIGNMENTS);
    if (roll < 44 && payload) return assignment("x = v");
    if (roll < 70) {
      const [channel, value] = oneOf([["m", "x"], ["m", "1"], ["k"], ["out", "x, b"], ["note", String(below(9))]]);
      return { text: `send ${channel}${value ? `(${value})` : ""}`, js: `send("${channel}", [${value ?? ""}])` };
    }
    if (roll < (timed ? 90 : 82)) return raise();
    if (depth > 1) return oneOf(ASSIGNMENTS);
    const [condition, yes, no] = [test(payload), actions(payload, depth + 1), actions(payload, depth + 1)];
    const [text, js] = ["text", "js"].map((as) => `if (${condition[as]}) { ${yes[as]} } else { ${no[as]} }`);
    return { text, js };
  };
  const actions = (payload, depth = 0) => join(Array.from({ length: below(3) }, () => action(payload, depth)));
  return { test, actions };
}

const join = (some) => ({ text: some.map(({ text }) => text).join("; "), js: some.map(({ js }) => js).join("; ") });
