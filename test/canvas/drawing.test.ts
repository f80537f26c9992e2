import { parseXml, type XmlElement } from "@rgrove/parse-xml";
import Elk from "elkjs/lib/elk.bundled.js";
import fc from "fast-check";
import { produce } from "immer";
import { describe, expect, test } from "vitest";
import { arranged, moveShapes } from "../../src/drawing/arrange.ts";
import { pointsOf } from "../../src/drawing/curve.ts";
import { withLayout } from "../../src/drawing/elk.ts";
import { around, crosses, encloses, grown, minus, moved } from "../../src/drawing/geometry.ts";
import { sceneOf } from "../../src/drawing/scene.ts";
import { isParallel } from "../../src/drawing/shape.ts";
import { svgOf } from "../../src/drawing/svg.ts";
import { emptyProject, type Project } from "../../src/model/project.ts";
import { blemishes } from "./blemishes.ts";
import { idOf, projectOf } from "./projects.ts";
import { randomCharts } from "./random-charts.ts";

const elk = new Elk();
const shapeOf = (project: Project, name: string) => sceneOf(project).shapes.get(idOf(project, name))!;
const arrowOf = (project: Project, label: string) =>
  [...sceneOf(project).arrows.values()].find(({ transition }) => transition.label === label)!;

describe("on random charts", () => {
  test("after ELK no label covers anything, edges go round states, and regions keep their order", async () => {
    let [edges, astray] = [0, 0];
    for (const project of fc.sample(randomCharts, { seed: 1, numRuns: 40 })) {
      const scene = sceneOf(await withLayout(elk, project));
      const { labelOnLabel, labelOnState, edgeThroughState, edgeThroughLabel } = blemishes(scene);
      expect([...labelOnLabel, ...labelOnState, ...edgeThroughState]).toEqual([]);
      for (const { children } of [...scene.shapes.values()].filter(isParallel))
        expect(children.toSorted((a, b) => a.box.x + a.box.y - b.box.x - b.box.y)).toEqual(children);
      edges += scene.arrows.size;
      astray += edgeThroughLabel.length;
    }
    expect(astray / edges).toBeLessThan(0.02);
  });

  test("no label covers anything, wherever states and labels are put", () => {
    const point = fc.record({ x: fc.nat(500), y: fc.nat(400) });
    fc.assert(
      fc.property(randomCharts, fc.array(point, { minLength: 16, maxLength: 40 }), (project, points) => {
        const { states, transitions } = project.charts[0];
        const placed = produce(project, ({ layout }) => {
          for (const [index, { id }] of states.entries()) layout.positions[id] = points[index];
          for (const [index, { id }] of transitions.slice(0, points.length - 16).entries())
            layout.bends[id] = points[index + 16];
        });
        const { labelOnLabel, labelOnState } = blemishes(sceneOf(placed));
        expect([...labelOnLabel, ...labelOnState]).toEqual([]);
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  test("a scene depends on its project alone, whatever was drawn before", () => {
    const projects = fc.sample(randomCharts, { seed: 3, numRuns: 20 });
    const first = projects.map(svgOf);
    expect(first.join()).not.toMatch(/NaN|Infinity/);
    expect(
      projects
        .toReversed()
        .map((project) => svgOf(structuredClone(project)))
        .reverse(),
    ).toEqual(first);
  });
});

test("a line crosses a box just if one of its points lies in it", () => {
  const point = fc.record({ x: fc.integer({ min: -20, max: 20 }), y: fc.integer({ min: -20, max: 20 }) });
  const box = { x: -7.5, y: -3.5, width: 13, height: 9 };
  fc.assert(
    fc.property(point, point, (a, b) => {
      const points = Array.from({ length: 501 }, (_, step) => moved(a, minus(b, a), step / 500));
      const enters = (margin: number) => points.some((each) => encloses(grown(box, margin), around(each)));
      if (enters(0.1) === enters(-0.1)) expect(crosses([a, b], box)).toBe(enters(0));
    }),
    { seed: 4, numRuns: 300 },
  );
});

const NESTED = `
chart C {
  state Off
  state On {
    state A
    state B
  }
  Off -> B: enter
  A -> B: within
  On -> A: again
  local On -> B: stay
  internal On: tick / n++
  Off -> Off: coin(1)
  Off -> Off: coin(2)
  Off -> On: go [fast]
  Off -> A: go
}
layout {
  C at 0 0
  C.Off at 0 100
  C.On at 400 60
  C.A at 40 100
  C.B at 40 240
  C: A -> B via 380 250
}`;

describe("a nested chart", () => {
  const project = projectOf(NESTED);
  const on = idOf(project, "On");
  const fold = (from: Project, folded: Record<string, true>) =>
    arranged(from, sceneOf(from), ({ layout }) => void Object.assign(layout, { folded }));

  test("lists an internal transition in its state's header", () => {
    const { box, header } = shapeOf(project, "On");
    const { label, curve } = arrowOf(project, "tick / n++");
    expect([encloses({ ...box, height: header }, label), curve]).toEqual([true, []]);
  });

  test("keeps a local transition inside its source, and leads another out of it", () => {
    const box = grown(shapeOf(project, "On").box, 0.5);
    const stays = (label: string) => pointsOf(arrowOf(project, label).curve).every((at) => encloses(box, around(at)));
    expect([stays("stay"), stays("again")]).toEqual([true, false]);
  });

  test("numbers only the transitions that compete", () => {
    const turns = ["go [fast]", "go", "coin(1)", "enter"].map((label) => arrowOf(project, label).priority);
    expect(turns).toEqual([1, 2, undefined, undefined]);
  });

  test("tells prose events apart by all their words", () => {
    const prose = projectOf("chart C {\ninformal\nstate A\nA -> A: door opens\nA -> A: door shuts\n}");
    expect(arrowOf(prose, "door shuts").priority).toBeUndefined();
  });

  test("when folded, draws its children's transitions to the folded state", () => {
    const folded = fold(project, { [on]: true });
    expect([shapeOf(folded, "B"), arrowOf(folded, "within")]).toEqual([undefined, undefined]);
    expect(arrowOf(folded, "enter").target.id).toBe(on);
  });

  test("comes out of a fold as it went in, though it was moved meanwhile", () => {
    const [folded, by] = [fold(project, { [on]: true }), { x: 304, y: 200 }];
    const scene = sceneOf(folded);
    const unfolded = fold(
      arranged(folded, scene, (draft) => moveShapes(draft, scene, [scene.shapes.get(on)!], by)),
      {},
    );
    expect(shapeOf(unfolded, "B").box).toEqual(moved(shapeOf(project, "B").box, by));
    expect(arrowOf(unfolded, "within").label).toEqual(moved(arrowOf(project, "within").label, by));
  });
});

describe("an SVG image", () => {
  const elementsOf = (element: XmlElement): XmlElement[] => [
    element,
    ...element.children.flatMap((child) => (child.type === "element" ? elementsOf(child as XmlElement) : [])),
  ];

  test("is well formed, and keeps a user's text as text", () => {
    const text = `<script>&amp;]]>"é`;
    const project = produce(projectOf(NESTED), ({ charts: [chart] }) => {
      chart.states[0].name = chart.states[0].entry = chart.transitions[0].label = text;
      chart.variables.push({ id: "variable", text });
      chart.notes = [{ id: "note", text: `${text}\n\u0000\ud800` }];
    });
    const elements = elementsOf(parseXml(svgOf({ ...project, name: text })).root!);
    expect(new Set(elements.map(({ name }) => name))).toEqual(
      new Set(["svg", "title", "rect", "path", "text", "tspan"]),
    );
    const shown = elements.filter(({ name }) => name === "text").map((element) => element.text);
    expect(shown.join("").split(text)).toHaveLength(6);
  });

  test("of nothing is a blank page", () => {
    expect(parseXml(svgOf(emptyProject("Empty"))).root!.attributes.width).toBe("32");
  });
});
