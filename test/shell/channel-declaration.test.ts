import fc from "fast-check";
import { produce } from "immer";
import { expect, test } from "vitest";
import { declareChannel } from "../../src/app/shell/channel-declaration.ts";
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
        for (const each of settings)
          declareChannel(draft, { ...channelsOf(start).find(({ name }) => name === each.name), ...each });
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
