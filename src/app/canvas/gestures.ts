import type { MouseEvent as ReactMouseEvent, PointerEvent as ReactPointerEvent } from "react";
import type { Id } from "../../language/diagnostic.ts";
import { reconnect } from "../../model/edits/transitions.ts";
import type { Point } from "../../model/project.ts";
import { useDocument } from "../store/document.ts";
import { notify } from "../store/notices.ts";
import { select, useView } from "../store/view.ts";
import { focusCanvas, pointOf } from "./camera.ts";
import { connect, create } from "./create.ts";
import {
  addStateAt,
  bend,
  dropTarget,
  GRID,
  holderFor,
  lifted,
  movable,
  moveShapes,
  shapeAt,
  shapeNear,
  withLabelAt,
} from "./scene/arrange.ts";
import { type Curve, curveThrough, loopTo } from "./scene/curve.ts";
import {
  around,
  centre,
  distance,
  encloses,
  hull,
  midway,
  minus,
  moved,
  overlaps,
  reach,
  rounded,
  sideOf,
} from "./scene/geometry.ts";
import { type Arrow, headerOf, isInside, isLeaf, isRegion, type Shape, subtree } from "./scene/shape.ts";
import { change, currentScene, type Drag, type Editing, startEditing, useCanvas } from "./store.ts";

/** What the hand is doing between a press and its release. Points are on the canvas. */
interface Gesture {
  move(point: Point): Drag;
  drop?(point: Point): void;
  /** Released without having moved. */
  click?(): void;
}

const CLICK_SLACK = 4;

/** Runs a gesture until the pointer is released. Escape cancels it, and so does an edit from elsewhere. */
function track(press: ReactPointerEvent, gesture: Gesture): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const { selection } = useView.getState();
  let dragging = false;
  const end = (): void => {
    listening.abort();
    unsubscribe();
    useCanvas.setState({ drag: undefined });
  };
  const unsubscribe = useDocument.subscribe(end);
  const onMove = (event: PointerEvent): void => {
    dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > CLICK_SLACK;
    if (dragging) useCanvas.setState({ drag: gesture.move(pointOf(event)) });
  };
  const onUp = (event: PointerEvent): void => {
    end();
    if (dragging) gesture.drop?.(pointOf(event));
    else gesture.click?.();
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    end();
    select(selection);
  };
  window.addEventListener("pointermove", onMove, options);
  window.addEventListener("pointerup", onUp, options);
  window.addEventListener("pointercancel", end, options);
  window.addEventListener("keydown", onKey, options);
}

function moving(ids: Id[], from: Point): Gesture {
  const scene = currentScene();
  const shapes = movable(scene, ids);
  const carried = new Set(shapes.flatMap(subtree).map(({ id }) => id));
  const plan = (point: Point): { by: Point; holder?: Shape } => {
    const by = rounded(minus(point, from), GRID);
    return { by, holder: dropTarget(scene, shapes, by, point) };
  };
  return {
    move(point) {
      const { by, holder } = plan(point);
      return { scene: lifted(scene, shapes, by), target: holder?.id, carried };
    },
    drop(point) {
      const { by, holder } = plan(point);
      change((draft) => moveShapes(draft, scene, shapes, by, holder));
    },
  };
}

function selecting(kept: Id[], from: Point): Gesture {
  const { shapes, arrows } = currentScene();
  return {
    move(point) {
      const marquee = hull([around(from), around(point)]);
      const boxes = [...shapes.values()].filter((shape) => (isLeaf(shape) ? overlaps : encloses)(marquee, shape.box));
      const labels = [...arrows.values()].filter(({ label }) => encloses(marquee, label));
      select([...new Set([...kept, ...boxes.map(({ id }) => id), ...labels.map(({ transition }) => transition.id)])]);
      return { marquee };
    },
  };
}

function bending(arrow: Arrow, from: Point): Gesture {
  const { id } = arrow.transition;
  const at = (point: Point): Arrow => ({ ...arrow, label: moved(arrow.label, minus(point, from)) });
  return {
    move: (point) => ({
      scene: withLabelAt(currentScene(), arrow, centre(at(point).label)),
    }),
    drop: (point) => change((draft) => bend(draft, id, arrow.source, centre(at(point).label))),
  };
}

/** The state that an edge from `fixed` would end on. The floor of a region around `fixed` is empty space. */
function endAt(fixed: Shape, point: Point): Shape | undefined {
  const shape = shapeAt(currentScene(), point, ({ state, chart }) => !!state && chart === fixed.chart);
  const floor = shape && isRegion(shape) && isInside(fixed, shape) && !encloses(headerOf(shape), around(point));
  return floor ? undefined : shape;
}

function wireTo(fixed: Shape, point: Point, end?: Shape): Curve {
  if (end === fixed) return loopTo(fixed.box, around(point));
  const apart = end && !overlaps(end.box, fixed.box);
  const far = apart ? end.box : around(point);
  return curveThrough(fixed.box, midway(fixed.box, far), far);
}

function connecting(source: Shape, from: Point): Gesture {
  const scene = currentScene();
  const growTo = (point: Point, holder: Shape): void =>
    create((draft) => addStateAt(draft, point, holderFor(holder)), source.id);
  return {
    move(point) {
      const end = endAt(source, point);
      return { wire: wireTo(source, point, end), target: end?.id };
    },
    drop(point) {
      const end = endAt(source, point);
      const floor = shapeAt(scene, point, () => true) ?? scene.shapes.get(source.chart.id)!;
      if (end) connect(source.id, end.id);
      else if (floor.chart === source.chart) growTo(point, floor);
      else notify({ message: "A transition stays within its chart. To reach another chart, send it a message." });
    },
    click() {
      const way = sideOf(source.box, around(from));
      growTo(moved(centre(source.box), way, reach(source.box, way) + (way.x ? 152 : 88)), source.parent!);
    },
  };
}

function reconnecting(arrow: Arrow, end: "source" | "target"): Gesture {
  const { arrows } = currentScene();
  const { id } = arrow.transition;
  const fixed = arrow[end === "source" ? "target" : "source"];
  const scene = { ...currentScene(), arrows: new Map([...arrows].filter(([other]) => other !== id)) };
  return {
    move(point) {
      const state = endAt(fixed, point);
      const wire = wireTo(fixed, point, state);
      return { scene, wire: end === "source" ? (wire.toReversed() as Curve) : wire, target: state?.id };
    },
    drop(point) {
      const state = endAt(fixed, point);
      if (state) change((draft) => reconnect(draft, id, end, state.id));
    },
  };
}

/** The element that an event happened on, and which part of it. */
export function hit({ target }: { target: EventTarget }): { id?: Id; part?: string } {
  const data = (name: string): string | undefined =>
    (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
  return { id: data("element"), part: data("part") };
}

/** Buttons, fields and whatever floats above the drawing handle their own events. */
const onDrawing = ({ target }: ReactMouseEvent): boolean =>
  (target as Element).closest(".react-flow__pane") !== null && (target as Element).closest("button") === null;

function gestureOn(id: Id, part: string | undefined, from: Point): Gesture | undefined {
  const { shapes, arrows } = currentScene();
  const [shape, arrow] = [shapes.get(id), arrows.get(id)];
  const { selection } = useView.getState();
  if (shape) return part === "handle" ? connecting(shape, from) : moving(selection, from);
  if (!arrow?.curve.length) return undefined;
  const near = (point: Point): boolean => part !== "label" && distance(from, point) < 16;
  if (part === "source" || part === "target") return reconnecting(arrow, part);
  if (near(arrow.curve.at(-1)!)) return reconnecting(arrow, "target");
  return near(arrow.curve[0]) ? reconnecting(arrow, "source") : bending(arrow, from);
}

export function onPress(event: ReactPointerEvent): void {
  if (event.button !== 0 || !onDrawing(event)) return;
  // An open editor commits first, as that may change the drawing.
  focusCanvas();
  const { id, part } = hit(event);
  const from = pointOf(event);
  const { selection } = useView.getState();
  const adding = event.shiftKey || event.metaKey || event.ctrlKey;
  if (id === undefined || part === "floor") {
    const kept = adding ? selection : [];
    // A finger on the background pans.
    if (event.pointerType === "touch") select(kept);
    else track(event, { ...selecting(kept, from), click: () => select(kept) });
  } else if (adding) {
    select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
  } else {
    if (!selection.includes(id)) select([id]);
    const gesture = gestureOn(id, part, from);
    if (gesture) track(event, { click: () => select([id]), ...gesture });
  }
}

const FIELDS: Editing["field"][] = ["name", "entry", "exit", "variable"];

export function createStateAt(point: Point): void {
  const shape = shapeNear(currentScene(), point);
  create((draft) => addStateAt(draft, point, shape && holderFor(shape)));
}

export function onDoubleClick(event: ReactMouseEvent): void {
  const { id, part } = hit(event);
  if (!onDrawing(event) || part === "handle") return;
  const { shapes, arrows } = currentScene();
  const named = id && shapes.get(id)?.state?.kind === "final" ? "name" : undefined;
  const field = id && arrows.has(id) ? "label" : (FIELDS.find((each) => each === part) ?? named);
  if (id && field) startEditing({ id, field });
  else createStateAt(pointOf(event));
}
