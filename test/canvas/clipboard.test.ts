import { produce } from "immer";
import { expect, test } from "vitest";
import { clippingOf, paste, readClipping } from "../../src/model/edits/clipboard.ts";
import { printProject } from "../../src/model/file/print.ts";
import { idOf, projectOf } from "./projects.ts";

const project = projectOf(`
const N = 2
type Id = 0..N
input put: Id
input unused
chart Shop {
  var n: Id = 0
  var other = false
  state Open {
    state Empty
    initial state Full
  }
  state Shut
  Empty -> Full: put(n) [!in(Full)]
  Full -> Shut: unused
}
layout {
  Shop at 100 100
  Shop.Open at 10 10
  Shop.Empty at 0 0
  Shop.Full at 200 0
  Shop.Shut at 0 300
  Shop: Empty -> Full via 120 40
}`);
const text = clippingOf(project, [idOf(project, "Empty"), idOf(project, "Full")]);
const by = { x: 0, y: 8 };

test("states go to another project with what they need, and lie where they did", () => {
  const other = projectOf("const N = 5\nchart Van {\n  state Full\n}\nlayout {\n  Van at 50 0\n  Van.Full at 0 0\n}");
  const pasted = produce(other, (draft) => void paste(draft, readClipping(text)!, by, idOf(other, "Van")));
  const expected = projectOf(`
const N = 5
type Id = 0..N
input put: Id
chart Van {
  var n: Id = 0
  state Full
  state Empty
  state Full2
  Empty -> Full2: put(n) [!in(Full2)]
}
layout {
  Van at 50 0
  Van.Full at 0 0
  Van.Empty at 60 118
  Van.Full2 at 260 118
  Van: Empty -> Full2 via 170 148
}`);
  expect(printProject(pasted).text).toBe(printProject(expected).text);
});

test("a copy of a chart gets a free name, and declares nothing twice", () => {
  const clipping = readClipping(clippingOf(project, [idOf(project, "Shop")]))!;
  const { charts, declarations } = produce(project, (draft) => void paste(draft, clipping, by));
  expect(charts.map(({ name, transitions }) => [name, transitions.length])).toEqual([
    ["Shop", 2],
    ["Shop2", 2],
  ]);
  expect(declarations).toBe(project.declarations);
});

test("only a clipping is read as one, however its lines end", () => {
  expect(readClipping(text.replaceAll("\n", "\r\n"))?.charts[0].states).toHaveLength(2);
  for (const other of ["", "stateDiagram-v2", printProject(project).text, text.slice(0, text.indexOf("}"))])
    expect(readClipping(other)).toBeUndefined();
});
