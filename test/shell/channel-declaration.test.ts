import fc from "fast-check";
import { produce } from "immer";
import { expect, test } from "vitest";
import { channelLine, declareChannel, settingsOf } from "../../src/app/shell/channel-declaration.ts";
import { analyse } from "../../src/checks/analysis.ts";
import { translate } from "../../src/checks/translate.ts";
import { parseProject } from "../../src/model/file/parse.ts";

const start = parseProject(`countertrace 1
input a, b
type queued = x | y
channel a, c: queued queue 2 // shared
channel d: (0..3, bool)
input d
channel e
chart C {
  state S
  S -> S: e / send f(true)
}
`).project!;

const channelsOf = (project) => translate(analyse(project)).channels.toSorted((x, y) => x.name.localeCompare(y.name));

test("setting a channel changes what the translator says of it, and of nothing else", () => {
  const setting = fc.record({ name: fc.constantFrom(..."abcdef"), input: fc.boolean(), capacity: fc.nat(3) });
  fc.assert(
    fc.property(fc.array(setting, { minLength: 1, maxLength: 4 }), (settings) => {
      const project = produce(start, (draft) => {
        for (const { name, input, capacity } of settings) {
          const { payload } = channelsOf(start).find((channel) => channel.name === name);
          const clauses = { ...(payload && { ":": payload }), ...(capacity > 0 && { queue: String(capacity) }) };
          declareChannel(draft, name, { input, clauses });
        }
      });
      const expected = channelsOf(start).map((channel) => ({
        ...channel,
        ...settings.findLast(({ name }) => name === channel.name),
      }));
      expect(expected).toHaveLength(6);
      expect(channelsOf(project)).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test("a clause's word may also be a name", () => {
  expect(
    channelLine('input delay, "b c", x.queue: {delay: 0..1} queue N loses delay 0..3s when value.delay > 0 // why'),
  ).toEqual({
    input: true,
    names: ["delay", "b c", "x.queue"],
    clauses: { ":": "{delay: 0..1}", queue: "N", loses: "", delay: "0..3s", when: "value.delay > 0" },
    remark: " // why",
  });
});

test("every clause is written so that the translator takes it, after the names that it needs", () => {
  const clauses = {
    ":": "queued",
    queue: "2",
    loses: "",
    duplicates: "1",
    reorders: "",
    delay: "0..3s",
    when: "value != x",
  };
  const project = produce(start, (draft) => {
    declareChannel(draft, "a", { input: true, clauses: {} });
    declareChannel(draft, "b", { input: true, clauses });
  });
  expect(settingsOf(project.declarations, "b")).toEqual({ input: true, clauses });
  expect(analyse(project).diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
});
