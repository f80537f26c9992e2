import type { ELK, ElkNode, ElkPort } from "elkjs/lib/elk-api.js";
import type { Chart, Layout, Point, Project } from "../model/project.ts";
import { along, around, centre, grown, hull, minus, moved, type Rect, rounded, sprawl } from "./geometry.ts";
import { grouped } from "./grouped.ts";
import { columnsBeside } from "./places.ts";
import { childTowards, type Drawing, drawingOf, fit, foldedCorner, PADDING, shift } from "./scene.ts";
import { type Arrow, INITIAL_MARKER, isParallel, type Shape } from "./shape.ts";

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.edgeRouting": "POLYLINE",
  "elk.padding": "[top=0,left=0,bottom=0,right=0]",
  "elk.layered.nodePlacement.bk.fixedAlignment": "BALANCED",
  "elk.layered.spacing.nodeNodeBetweenLayers": "24",
  "elk.aspectRatio": "2.5",
  "elk.spacing.nodeNode": "40",
  "elk.spacing.edgeNode": "24",
  "elk.spacing.edgeEdge": "20",
  "elk.spacing.componentComponent": "40",
};

/** An arrow, and the children of its home that hold its ends. An end that is the home has none. */
interface Span {
  arrow: Arrow;
  from?: Shape;
  to?: Shape;
}

/** Children in the order in which a run first meets them, so that most edges point down. */
function inRunningOrder({ children }: Shape, spans: Span[]): Shape[] {
  const onward = grouped(spans, ({ from }) => from);
  const [seen, finished]: [Set<Shape>, Shape[]] = [new Set(), []];
  const first = children.filter(({ initial, state }) => initial || state?.kind === "start");
  const stack = [...first, ...children].reverse().map((shape) => ({ shape, done: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    const { shape, done } = top;
    if (done) finished.push(shape);
    if (seen.has(shape)) continue;
    seen.add(shape);
    stack.push({ shape, done: true });
    for (const { to } of onward.get(shape)?.toReversed() ?? []) if (to) stack.push({ shape: to, done: false });
  }
  return finished.reverse();
}

function pinAt(arrow: Arrow, point: Point): void {
  arrow.label = around(rounded(point), arrow.label);
  arrow.bent = true;
}

/** The room that a child takes with the labels beside it. */
function roomFor({ box, initial }: Shape, beside: Rect[]): Rect {
  const room = hull([box, ...beside, ...(initial ? [moved(INITIAL_MARKER, box)] : [])]);
  // As much room on either side keeps the state in line with its edges.
  const lopsided = Math.abs(centre(room).x - centre(box).x);
  return lopsided < 64 ? grown({ ...room, x: centre(box).x - room.width / 2 }, lopsided, 0) : room;
}

/** Every edge points down. It meets a child above or below its own end, however deep inside that lies. */
function graphOf(rooms: Map<Shape, Rect>, spans: Span[]): ElkNode {
  const order = new Map([...rooms.keys()].map((child, index) => [child, index]));
  const ports = new Map<Shape, ElkPort[]>([...rooms.keys()].map((child) => [child, []]));
  const edges = spans.map(({ arrow: { transition, source, target, label }, from, to }) => {
    const ends = [
      [from!, source],
      [to!, target],
    ].sort(([a], [b]) => order.get(a)! - order.get(b)!);
    const [sources, targets] = ends.map(([child, end], lower) => {
      const room = rooms.get(child)!;
      if (room.width < 2 * child.box.width && child.children.length === 0) return [child.id];
      const id = `${transition.id} ${lower}`;
      const layoutOptions = { "elk.port.side": lower ? "NORTH" : "SOUTH" };
      ports.get(child)!.push({ id, x: centre(end.box).x - room.x, y: lower ? 0 : room.height, layoutOptions });
      return [id];
    });
    const inline = { text: "label", layoutOptions: { "elk.edgeLabels.inline": "true" } };
    return { id: transition.id, sources, targets, labels: [{ ...inline, width: label.width, height: label.height }] };
  });
  const children = [...rooms].map(([child, { width, height }]) => {
    const layoutOptions = { "elk.portConstraints": ports.get(child)!.length > 0 ? "FIXED_POS" : "FREE" };
    return { id: child.id, width, height, ports: ports.get(child), layoutOptions };
  });
  return { id: "level", layoutOptions: OPTIONS, children, edges };
}

/** Lays out the children of a shape, whose own sizes are known, with room for every label between and beside them. */
async function layOutLevel(elk: ELK, drawing: Drawing, shape: Shape): Promise<void> {
  const spans = (drawing.arrowsIn.get(shape) ?? []).map(
    (arrow): Span => ({ arrow, from: childTowards(shape, arrow.source), to: childTowards(shape, arrow.target) }),
  );
  const between = spans.filter(({ from, to }) => from && to && from !== to);
  const beside = grouped(spans, ({ from, to }) => (from && to && from !== to ? undefined : (from ?? to)));
  const labelsBeside = (child: Shape): Rect[] => {
    const labels = beside.get(child)?.map(({ arrow }) => arrow.label) ?? [];
    return columnsBeside(child.box, labels).map((place, index) => around(place, labels[index]));
  };
  const states = inRunningOrder(shape, between).filter(({ state }) => state);
  const rooms = new Map(states.map((child) => [child, roomFor(child, labelsBeside(child))]));
  const graph: ElkNode = await elk.layout(graphOf(rooms, between));
  const corner = { x: PADDING, y: shape.header + PADDING };
  for (const [index, child] of states.entries()) {
    shift(drawing, child, rounded(minus(along(corner, graph.children![index] as Point), rooms.get(child)!)));
    for (const [at, label] of labelsBeside(child).entries()) pinAt(beside.get(child)![at].arrow, centre(label));
  }
  for (const [index, { arrow }] of between.entries())
    pinAt(arrow, along(corner, centre(graph.edges![index].labels![0] as Rect)));
  stackNotes(drawing, shape, { ...corner, width: graph.width!, height: graph.height! });
}

/** Notes stand in columns to the right of the states. */
function stackNotes(drawing: Drawing, { children }: Shape, states: Rect): void {
  let [taken, at] = [states, along(states, { x: states.width + 40, y: 0 })];
  for (const shape of children.filter(({ note }) => note)) {
    if (at.y > states.y + Math.max(states.height, 320)) at = { x: taken.x + taken.width + 16, y: states.y };
    shift(drawing, shape, rounded(minus(at, shape.box)));
    [taken, at] = [hull([taken, shape.box]), along(at, { x: 0, y: shape.box.height + 16 })];
  }
}

/** Regions keep their order, in a row or a column, whichever is nearer to the shape of a screen. */
function lineUp(drawing: Drawing, { children, header }: Shape): void {
  const sum = (size: "width" | "height"): number => children.reduce((total, { box }) => total + box[size], 0);
  const most = (size: "width" | "height"): number => Math.max(...children.map(({ box }) => box[size]));
  const [width, height] = [most("width"), most("height")];
  const row = sprawl({ width: sum("width"), height }) <= sprawl({ width, height: sum("height") });
  let corner = { x: 0, y: header };
  for (const region of children) {
    shift(drawing, region, minus(corner, region.box));
    region.box = row ? { ...region.box, height } : { ...region.box, width };
    corner = along(corner, row ? { x: region.box.width, y: 0 } : { x: 0, y: region.box.height });
  }
}

/** From the innermost states outwards, since a state's size follows from the layout within it. */
async function layOutShape(elk: ELK, drawing: Drawing, shape: Shape): Promise<void> {
  if (shape.folded) shape.box = moved(shape.box, foldedCorner(drawing.layout, shape));
  for (const child of shape.children) await layOutShape(elk, drawing, child);
  if (isParallel(shape)) lineUp(drawing, shape);
  else if (shape.children.length > 0) await layOutLevel(elk, drawing, shape);
  fit(drawing, shape);
}

export type Places = Pick<Layout, "positions" | "bends">;

/** New places for what the charts show of their states, notes and labels. */
export async function layOut(elk: ELK, charts: Chart[], layout: Layout): Promise<Places> {
  const places: Places = { positions: {}, bends: {} };
  const drawing = drawingOf({ charts, layout: { ...layout, bends: {} } });
  for (const { id } of charts) await layOutShape(elk, drawing, drawing.scene.shapes.get(id)!);
  for (const { id, origin, parent } of drawing.scene.shapes.values())
    if (parent) places.positions[id] = minus(origin, parent.origin);
  for (const [id, { bent, label }] of drawing.scene.arrows) if (bent) places.bends[id] = rounded(centre(label));
  return places;
}

/** Takes new places, as far as the project still has what they are for. */
export function adopt({ charts, layout }: Project, { positions, bends }: Places): void {
  for (const { states, notes = [], transitions } of charts) {
    for (const { id } of [...states, ...notes]) if (positions[id]) layout.positions[id] = positions[id];
    for (const { id, source } of transitions)
      if (bends[id]) layout.bends[id] = bends[id];
      else if (positions[source]) delete layout.bends[id];
  }
}

export const lacksLayout = ({ states }: Chart, { positions }: Layout): boolean =>
  states.length > 1 && !states.some(({ id }) => positions[id]);

/** The project, with a layout for each chart that had none. */
export async function withLayout(elk: ELK, project: Project): Promise<Project> {
  const lacking = project.charts.filter((chart) => lacksLayout(chart, project.layout));
  const laidOut = { ...project, layout: structuredClone(project.layout) };
  adopt(laidOut, await layOut(elk, lacking, project.layout));
  return laidOut;
}
