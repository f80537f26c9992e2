import fc from "fast-check";
import {
  addStateAt,
  arranged,
  bend,
  dropTarget,
  holderFor,
  movable,
  moveShapes,
  shapeNear,
} from "../../src/app/canvas/scene/arrange.ts";
import { centre, moved } from "../../src/app/canvas/scene/geometry.ts";
import { sceneOf } from "../../src/app/canvas/scene/scene.ts";
import { isLeaf, isRegion, type Scene } from "../../src/app/canvas/scene/shape.ts";
import { addChart, addVariable, renameChart, setVariable } from "../../src/model/edits/charts.ts";
import { removeElements } from "../../src/model/edits/remove.ts";
import { addRegion, addState, makeInitial, renameState, setAction, setKind } from "../../src/model/edits/states.ts";
import { addTransition, reconnect, setLabel } from "../../src/model/edits/transitions.ts";
import { emptyProject, type Point, type Project } from "../../src/model/project.ts";

/** Random sessions at the canvas: the edits that its gestures and commands make, under the same conditions. */

interface Dice {
  a: number;
  b: number;
  by: Point;
  text: string;
}

const pick = <T>(items: Iterable<T>, n: number): T | undefined => {
  const all = [...items];
  return all[n % all.length];
};

function act(draft: Project, scene: Scene, kind: string, { a, b, by, text }: Dice) {
  const shape = pick(scene.shapes.values(), a);
  const arrow = pick(scene.arrows.values(), a);
  const point = moved(shape ? centre(shape.box) : by, by);
  if (kind === "double-click" || !shape) {
    const near = shapeNear(scene, point);
    return addStateAt(draft, point, near && holderFor(near));
  }
  const { id, state, chart } = shape;
  const variable = pick(chart.variables, b);
  const actions: Record<string, () => unknown> = {
    chart: () => addChart(draft),
    child: () => addState(draft, holderFor(shape).id),
    region: () => state && state.kind !== "final" && addRegion(draft, id),
    rename: () => (state ? renameState : renameChart)(draft, id, text),
    initial: () => state && !isRegion(shape) && makeInitial(draft, id),
    final: () => isLeaf(shape) && setKind(draft, id, b % 2 ? "final" : "state"),
    action: () => state && setAction(draft, id, b % 2 ? "entry" : "exit", text),
    variable: () => (variable && b % 2 ? setVariable(draft, variable.id, text) : addVariable(draft, chart.id, text)),
    connect: () => state && setLabel(draft, addTransition(draft, id, pick(chart.states, b)!.id), text),
    reconnect: () =>
      arrow &&
      reconnect(draft, arrow.transition.id, a % 2 ? "source" : "target", pick(arrow.source.chart.states, b)!.id),
    bend: () => arrow && bend(draft, arrow.transition.id, arrow.source, moved(centre(arrow.label), by)),
    remove: () => removeElements(draft, [b % 2 && arrow ? arrow.transition.id : id]),
    drag() {
      const shapes = movable(scene, [id, ...(b % 3 ? [] : [pick(scene.shapes.keys(), b)!])]);
      return moveShapes(draft, scene, shapes, by, dropTarget(scene, shapes, by, point));
    },
  };
  return actions[kind]();
}

const OFTEN = ["double-click", "child", "connect", "drag"];
const SELDOM = ["chart", "region", "rename", "initial", "final", "action", "variable", "reconnect", "bend", "remove"];
const TEXTS = [
  "",
  "A",
  "State",
  "Chart",
  "Two words",
  "__proto__",
  "Café",
  'say "hi"',
  "go [in(A)] / x = 1; send y",
  "[x >",
];
const offset = fc.integer({ min: -300, max: 300 });

export const sessions = fc.array(
  fc.record({
    kind: fc.constantFrom(...OFTEN, ...OFTEN, ...OFTEN, ...SELDOM),
    a: fc.nat(999),
    b: fc.nat(999),
    by: fc.record({ x: offset, y: offset }),
    text: fc.constantFrom(...TEXTS),
  }),
  { maxLength: 40, size: "max" },
);

/** The project after each step of a session. */
export function* play(session: (Dice & { kind: string })[]) {
  let project = emptyProject("Random");
  for (const step of session) {
    const scene = sceneOf(project);
    project = arranged(project, scene, (draft) => act(draft, scene, step.kind, step));
    yield project;
  }
}
