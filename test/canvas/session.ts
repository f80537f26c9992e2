import fc from "fast-check";
import { current } from "immer";
import {
  addStateAt,
  arranged,
  bend,
  dropTarget,
  holderFor,
  movable,
  moveShapes,
  shapeNear,
} from "../../src/drawing/arrange.ts";
import { centre, moved } from "../../src/drawing/geometry.ts";
import { sceneOf } from "../../src/drawing/scene.ts";
import { isLeaf, isRegion, type Scene } from "../../src/drawing/shape.ts";
import {
  addChart,
  addNote,
  addVariable,
  renameChart,
  setNote,
  setVariable,
  toggleInformal,
  toggleStatemate,
} from "../../src/model/edits/charts.ts";
import { clippingOf, holdsStates, paste, readClipping } from "../../src/model/edits/clipboard.ts";
import { renameEvent } from "../../src/model/edits/events.ts";
import { removeElements } from "../../src/model/edits/remove.ts";
import {
  addRegion,
  addState,
  makeInitial,
  renameState,
  setAction,
  setKind,
  toggleFolded,
  wrapStates,
} from "../../src/model/edits/states.ts";
import {
  addTransition,
  overtake,
  reconnect,
  rivalsOf,
  setLabel,
  toggleKind,
} from "../../src/model/edits/transitions.ts";
import { leadsInwards } from "../../src/model/edits/tree.ts";
import { emptyProject, isPseudo, type Point, type Project, PSEUDO_KINDS } from "../../src/model/project.ts";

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
  const { id, state, chart, note } = shape;
  const plain = state && !isPseudo(state) && state.kind !== "final" && !shape.folded;
  const roots = movable(scene, [id, ...(b % 3 ? [] : [pick(scene.shapes.keys(), b)!])]);
  const rootIds = roots.map((root) => root.id);
  const variable = pick(chart.variables, b);
  const actions: Record<string, () => unknown> = {
    chart: () => addChart(draft),
    child: () => addState(draft, holderFor(shape).id),
    region: () => plain && addRegion(draft, id),
    rename: () => (note ? setNote : state ? renameState : renameChart)(draft, id, text),
    initial: () => state && !isRegion(shape) && makeInitial(draft, id),
    final: () => isLeaf(shape) && !shape.folded && setKind(draft, id, b % 2 ? "final" : "state"),
    pseudo: () => setKind(draft, addState(draft, holderFor(shape).id), pick(PSEUDO_KINDS, b)!),
    note: () => addNote(draft, chart.id, b % 2 ? by : undefined),
    fold: () => state && (shape.folded || shape.children.length > 0) && toggleFolded(draft, id),
    wrap: () => roots.every((root) => root.state && root.parent === roots[0].parent) && wrapStates(draft, rootIds),
    internal: () => plain && toggleKind(draft, addTransition(draft, id, id), "internal"),
    local() {
      const inwards = chart.transitions.find((transition) => leadsInwards(chart, transition));
      return inwards && toggleKind(draft, inwards.id, "local");
    },
    priority() {
      const rival = arrow && pick(rivalsOf(arrow.source.chart, arrow.transition), b);
      return rival && overtake(draft, arrow.transition.id, rival.id);
    },
    setting: () => (b % 2 ? toggleInformal : toggleStatemate)(draft, id),
    event: () => void renameEvent(draft, "go", text),
    paste() {
      if (scene.shapes.size > 30) return;
      const clipping = readClipping(clippingOf(current(draft), rootIds))!;
      const holder = holdsStates(clipping) ? shapeNear(scene, point) : undefined;
      paste(draft, clipping, by, holder && holderFor(holder).id);
    },
    action: () => state && !isPseudo(state) && setAction(draft, id, b % 2 ? "entry" : "exit", text),
    variable: () => (variable && b % 2 ? setVariable(draft, variable.id, text) : addVariable(draft, chart.id, text)),
    connect: () => state && setLabel(draft, addTransition(draft, id, pick(chart.states, b)!.id), text),
    reconnect: () =>
      arrow &&
      reconnect(draft, arrow.transition.id, a % 2 ? "source" : "target", pick(arrow.source.chart.states, b)!.id),
    bend: () => arrow && bend(draft, arrow.transition.id, arrow.source, moved(centre(arrow.label), by)),
    remove: () => removeElements(draft, [b % 2 && arrow ? arrow.transition.id : id]),
    drag: () => moveShapes(draft, scene, roots, by, dropTarget(scene, roots, by, point)),
  };
  return actions[kind]();
}

const OFTEN = ["double-click", "child", "connect", "drag"];
const SELDOM = [
  "chart",
  "region",
  "rename",
  "initial",
  "final",
  "action",
  "variable",
  "reconnect",
  "bend",
  "remove",
  "pseudo",
  "note",
  "fold",
  "wrap",
  "internal",
  "local",
  "priority",
  "setting",
  "event",
  "paste",
];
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
