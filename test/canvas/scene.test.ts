import Elk from "elkjs/lib/elk.bundled.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { arranged, dropTarget, moveShapes } from "../../src/drawing/arrange.ts";
import { withLayout } from "../../src/drawing/elk.ts";
import { around, centre, encloses, grown, moved, overlaps } from "../../src/drawing/geometry.ts";
import { sceneOf } from "../../src/drawing/scene.ts";
import { isGlyph, isParallel, type Scene } from "../../src/drawing/shape.ts";
import { linesOf } from "../../src/drawing/text.ts";
import type { Point, Project } from "../../src/model/project.ts";
import { blemishes, pairs } from "./blemishes.ts";
import { idOf, projectOf } from "./projects.ts";
import { play, sessions } from "./session.ts";

/** What is wrong with a drawing, whatever the user did. */
function faults({ shapes, arrows }: Scene) {
  const found: string[] = [];
  for (const [a, b] of pairs([...shapes.values()]))
    if (a.parent === b.parent && overlaps(a.box, b.box)) found.push("overlap");
  for (const shape of shapes.values()) {
    const { box, header, children } = shape;
    const body = { ...box, y: box.y + header, height: box.height - header };
    if (children.some((child) => !encloses(body, child.box))) found.push("outside its parent");
    const covered = children.reduce((sum, child) => sum + child.box.width * child.box.height, 0);
    if (isParallel(shape) && covered !== body.width * body.height) found.push("not tiled");
  }
  for (const { source, target, curve } of [...arrows.values()].filter(({ curve }) => curve.length > 0))
    for (const [{ box, state }, tip] of [
      [source, curve[0]],
      [target, curve.at(-1)!],
    ] as const)
      if (!encloses(grown(box, 0.5), around(tip)) || (!isGlyph(state) && encloses(grown(box, -0.5), around(tip))))
        found.push("off the border");
  return found;
}

test("after any edits, boxes nest without overlap, regions tile, and edges end on borders", () => {
  fc.assert(
    fc.property(sessions, (session) => {
      for (const project of play(session)) expect(faults(sceneOf(project))).toEqual([]);
    }),
    { seed: 2, numRuns: 60 },
  );
});

test("an edit that does nothing moves nothing", () => {
  fc.assert(
    fc.property(sessions, (session) => {
      for (const project of [...play(session)].slice(-1))
        expect(arranged(project, sceneOf(project), () => {})).toBe(project);
    }),
    { seed: 3, numRuns: 60 },
  );
});

const CROWDED = `
chart C {
  state A
  state B
  state D
  state Outer {
    state Inner
  }
  A -> B: one
  A -> B: two [a long guard && more] / send reply
  B -> A: back
  A -> D: past
  D -> A
  D -> D: loop
  D -> D: again / n++
  Inner -> Outer: up
  Outer -> Inner: down
  Inner -> B: out
}`;
const PLACED = `${CROWDED}
layout {
  C at 0 0
  C.A at 0 0
  C.B at 200 0
  C.D at 400 0
  C.Outer at 200 240
  C.Inner at 0 0
}`;

describe("edges keep clear of states and of each other", () => {
  test("among states in a row", () => {
    expect(Object.values(blemishes(sceneOf(projectOf(PLACED)))).flat()).toEqual([]);
  });

  test("after ELK", async () => {
    const project = projectOf(CROWDED);
    const laidOut = await withLayout(new Elk(), project);
    expect(Object.keys(laidOut.layout.positions)).toHaveLength(5);
    expect(Object.values(blemishes(sceneOf(laidOut))).flat()).toEqual([]);
  });
});

describe("a dragged state", () => {
  const project = projectOf(PLACED);
  const shapeOf = (within: Project, name: string) => sceneOf(within).shapes.get(idOf(project, name))!;
  const drop = (name: string, by: Point) => {
    const scene = sceneOf(project);
    const shape = scene.shapes.get(idOf(project, name))!;
    const holder = dropTarget(scene, [shape], by, moved(centre(shape.box), by));
    return arranged(project, scene, (draft) => moveShapes(draft, scene, [shape], by, holder));
  };

  test("stays where it was let go", () => {
    const offset = fc.integer({ min: -450, max: 450 });
    fc.assert(
      fc.property(fc.constantFrom("A", "D", "Inner"), fc.record({ x: offset, y: offset }), (name, by) => {
        expect(shapeOf(drop(name, by), name).box).toEqual(moved(shapeOf(project, name).box, by));
      }),
      { seed: 4 },
    );
  });

  test.each([
    ["A", 200, 0, "B"],
    ["A", 200, 240, "Inner"],
    ["Inner", -60, 0, "Outer"],
    ["Inner", -300, 0, undefined],
    ["Outer", 8, 8, undefined],
  ])("%s, moved by %d and %d, is a child of %s", (name, x, y, parent) => {
    expect(shapeOf(drop(name, { x, y }), name).parent!.state?.name).toBe(parent);
  });

  test("changes one position", () => {
    const { charts, layout } = drop("A", { x: -40, y: -40 });
    expect(charts).toBe(project.charts);
    expect(layout.positions).toEqual({ ...project.layout.positions, [idOf(project, "A")]: { x: -40, y: -40 } });
  });
});

describe("a label's lines", () => {
  const shown = (text: string) =>
    linesOf(text).map((line) => line.map(({ role, start, end }) => `${role}:${text.slice(start, end)}`));

  test("set event, guard and actions apart", () => {
    expect(shown('go(x) [a[0] / 2] / if (x) { a; b }; send s(";")')).toEqual([
      ["event:go(x)", "guard: [a[0] / 2]"],
      ["action:/ if (x) { a; b };"],
      ['action:send s(";")'],
    ]);
  });

  test("lose nothing of any text", () => {
    const texts = fc.string({
      unit: fc.constantFrom(...'[](){}/;"  é', "a_long_word", "😀"),
      maxLength: 60,
      size: "max",
    });
    fc.assert(
      fc.property(texts, (text) => {
        const kept = linesOf(text).flatMap((line) => line.map(({ start, end }) => text.slice(start, end)));
        expect(kept.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
      }),
      { seed: 5 },
    );
  });
});
