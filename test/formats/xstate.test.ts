import { expect, test } from "vitest";
import { openFile, openPasted } from "../../src/formats/open.ts";
import { writeXState } from "../../src/formats/xstate/write.ts";
import { chart, projectOf } from "../system/harness.ts";
import { configurations, imported, remarksOn } from "./imports.ts";

const machine = (config) => imported(JSON.stringify({ id: "m", ...config }, null, 1));

test("targets may be siblings, children, paths or ids, and keys may repeat", () => {
  const { project, remarks } = machine({
    initial: "a",
    on: { QUIT: ".end" },
    states: {
      b: {
        id: "bee",
        initial: "y",
        states: { x: { on: { UP: "#m.a" } }, y: {}, was: { type: "history" } },
        on: { IN: ".x" },
      },
      a: { initial: "x", states: { x: {} }, on: { GO: "b", BACK: "#bee.was", DEEP: { target: ["b.y"] } } },
      end: { type: "final" },
    },
  });
  expect(remarks).toEqual([]);
  const run = configurations(project, "GO", "IN", "UP", "BACK", "UP", "DEEP", "QUIT");
  expect(run).toEqual(["x (a)", "y", "x (b)", "x (a)", "x (b)", "x (a)", "y", "end", "end"]);
});

test("an event is matched exactly, and before a wildcard", () => {
  const on = { "*": "any", "key.*": "keys", key: "key", "key.up": "up", MUTE: null };
  const { project } = machine({ states: { a: { on }, any: {}, keys: {}, key: {}, up: {} } });
  const after = (event) => configurations(project, event)[1];
  expect(["key", "key.up", "key.down", "MUTE", "else"].map(after)).toEqual(["key", "up", "keys", "a", "any"]);
});

test.each([
  ["version 5 stays", { target: "a" }, {}, "b"],
  ["version 5 re-enters when told", { target: "a", reenter: true }, {}, "a"],
  ["version 4 re-enters", { target: "a" }, { predictableActionArguments: true }, "a"],
  ["version 4 stays when told", { target: "a", internal: true }, {}, "b"],
])("on a transition to its own source, %s", (_, AGAIN, marks, expected) => {
  const { project } = machine({ ...marks, states: { a: { on: { AGAIN }, after: { 1000: "b" } }, b: {} } });
  expect(configurations(project, { event: "AGAIN", afterMs: 600 }, { event: "LOOK", afterMs: 600 })[2]).toBe(expected);
});

test("always, onDone, raise and parallel states run to completion", () => {
  const region = (event) => ({ states: { busy: { on: { [event]: "over" } }, over: { type: "final" } } });
  const { project, declarations } = machine({
    states: {
      both: { type: "parallel", states: { l: region("L"), r: region("R") }, onDone: "passing" },
      passing: { always: "waiting" },
      waiting: { entry: { type: "xstate.raise", event: { type: "NEXT" } }, on: { NEXT: "last" } },
      last: {},
    },
  });
  expect(declarations).toEqual(["input L", "input R"]);
  expect(configurations(project, "L", "R")).toEqual(["busy (l) busy (r)", "over (l) busy (r)", "last", "last"]);
});

test("an event that one region takes does not reach the parallel state", () => {
  const states = { l: { states: { locked: { on: { QUIT: {}, OPEN: "open" } }, open: {} } }, r: {} };
  const { project } = machine({ states: { both: { type: "parallel", states, on: { QUIT: "out" } }, out: {} } });
  expect(configurations(project, "QUIT", "OPEN", "QUIT")).toEqual(["locked r", "locked r", "open r", "out", "out"]);
});

test("named guards are free choices, named actions are logged, and an invoke is an omission", () => {
  const { labels, variables, declarations, omissions } = machine({
    context: { tries: 0, user: null, ok: true },
    states: {
      a: { invoke: { src: "load", onDone: { target: "b", guard: { type: "ok" }, actions: ["save"] }, onError: "b" } },
      b: { on: { GO: [{ target: "a", cond: "isReady" }, { target: "nowhere" }] }, after: { SOON: "a" } },
    },
  });
  expect(labels).toEqual([
    'done.invoke.load ["ok"] / log("save")',
    "error.platform.load",
    '"after SOON"',
    "GO [isReady]",
  ]);
  expect(variables).toEqual(["tries = 0", "ok = true"]);
  expect(declarations).toEqual([
    "input done.invoke.load",
    "input error.platform.load",
    'input "after SOON"',
    "input GO",
  ]);
  expect(omissions).toEqual(['"invoke" of load in a, line 10', "a transition in b, line 32"]);
});

test("a file as people save it reads the same", () => {
  const text =
    '\uFEFF{\r\n\t// A comment\r\n\t"states": {"e\u0301te\u0301": {"on": {"GO": "__proto__"}}, "__proto__": {},},\r\n}\r\n';
  const { project } = openFile("machine.json", new TextEncoder().encode(text));
  expect(configurations(project, "GO")).toEqual(["été", "__proto__", "__proto__"]);
});

test.each([
  ['{"states": {\n"a": }}', "2 syntax"],
  ['{"states": {\n"a": {"entry": () => process.exit(1)}}}', "2 syntax"],
  ['{"states": {}}\n{}', "2 syntax"],
  ['{"states": 3}', "1 not-xstate"],
  [`{"states": ${"[".repeat(50_000)}`, "1 too-deep"],
])("a broken file is refused (%#)", (text, refusal) => {
  expect(remarksOn(openPasted(text))[0].split(":")[0]).toBe(refusal);
});

test("an exported chart runs as it did, and what JSON cannot hold is a warning", () => {
  const body = [
    "state Off",
    "state On {\n history Last\n state Low\n state High\n final Spent\n}",
    'state "v1.2"',
    "Off -> Last: power",
    'Low -> High: more [allowed] / log("up")',
    "High -> Spent: after 2s",
    "On -> Off: power",
    "On -> On: reset",
    'On -> "v1.2": onDone / raise over',
    '"v1.2" -> Off: over',
  ];
  const write = (...lines) => {
    const project = projectOf(`input power, more, reset\n${chart("Lamp", ...lines)}`);
    return { project, ...writeXState(project, project.charts[0]) };
  };
  const { project, text, diagnostics } = write(...body);
  const events = ["power", "more", "power", "power", "reset", "more"];
  expect(diagnostics).toEqual([]);
  expect(configurations(imported(text).project, ...events)).toEqual(configurations(project, ...events));
  expect(JSON.parse(text).states.On.on.reset).toEqual({ target: "On", reenter: true });

  const counting = write("var n = 1 + 1", "state A", "A -> A: more [n < 3] / n++");
  expect(JSON.parse(counting.text)).toMatchObject({
    context: { n: 2 },
    states: { A: { on: { more: { guard: "n < 3", actions: "n = n + 1" } } } },
  });
  expect(counting.diagnostics.map(({ code }) => code)).toEqual(["unsupported"]);
});
