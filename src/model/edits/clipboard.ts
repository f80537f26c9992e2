import type { Id } from "../../language/diagnostic.ts";
import { freshName } from "../../language/names.ts";
import { parseProject } from "../file/parse.ts";
import { printProject } from "../file/print.ts";
import { type Chart, type Declaration, emptyProject, type Point, type Project } from "../project.ts";
import { modelNames } from "./charts.ts";
import { type Grammar, mentionsIn } from "./mentions.ts";
import { renameChartUses, textsOfChart } from "./references.ts";
import { makeRoomFor } from "./states.ts";
import { append, chartOf, withDescendants } from "./tree.ts";

/** A clipping is a project with one of these names, in which everything lies where it did on the canvas. */
const STATES = "Copied states";
const CHARTS = "Copied charts";

const sum = (...points: (Point | undefined)[]): Point => ({
  x: points.reduce((total, point) => total + (point?.x ?? 0), 0),
  y: points.reduce((total, point) => total + (point?.y ?? 0), 0),
});

const back = ({ x, y }: Point): Point => ({ x: -x, y: -y });

/** The point of the canvas that the positions inside a chart or a state count from. */
function originOf(project: Project, chart: Chart, id: Id): Point {
  const state = chart.states.find((each) => each.id === id);
  return sum(project.layout.positions[id], state && originOf(project, chart, state.parent ?? chart.id));
}

const declaredBy = (text: string, grammar: Grammar): string[] =>
  mentionsIn(text, grammar).flatMap(({ name, declared }) => (declared ? name : []));

/** The lines that declare any of `names`, or anything that such a line needs in turn. It adds those to `names`. */
function needed(lines: Declaration[], grammar: Grammar, names: Set<string>): Declaration[] {
  const kept = lines.toReversed().filter(({ text }) => {
    if (!declaredBy(text, grammar).some((name) => names.has(name))) return false;
    for (const { name } of mentionsIn(text, grammar)) names.add(name);
    return true;
  });
  return kept.reverse();
}

/**
 * The `.ctrace` text of some charts, states and notes, none inside another, with the transitions among them and the
 * variables and declarations that they use. Every one of them must have a position.
 */
export function clippingOf(project: Project, ids: Id[]): string {
  const touched = [...new Set(ids.map((id) => chartOf(project, id)))];
  const clipping = emptyProject(touched.length > 1 || ids.includes(touched[0].id) ? CHARTS : STATES);
  clipping.layout = structuredClone(project.layout);
  const names = new Set<string>();
  for (const whole of touched) {
    const inside = withDescendants(whole, ids);
    const chart: Chart = ids.includes(whole.id)
      ? whole
      : {
          ...whole,
          comment: undefined,
          omissions: undefined,
          variables: [],
          notes: whole.notes?.filter(({ id }) => inside.has(id)),
          states: whole.states
            .filter(({ id }) => inside.has(id))
            .map((state) => (ids.includes(state.id) ? { ...state, parent: undefined, initial: undefined } : state)),
          transitions: whole.transitions.filter(({ source, target }) => inside.has(source) && inside.has(target)),
        };
    for (const { text, grammar } of textsOfChart(chart))
      for (const { name } of mentionsIn(text, grammar)) names.add(name);
    if (chart !== whole) chart.variables = needed(whole.variables, "variable", names);
    for (const { id, parent } of chart.states)
      if (!parent)
        clipping.layout.positions[id] = sum(originOf(project, whole, id), back(originOf(project, whole, whole.id)));
    clipping.charts.push(chart);
  }
  clipping.declarations = needed(project.declarations, "declaration", names);
  return printProject(clipping).text;
}

/** A clipping with ids of its own, or nothing if the text is not one. */
export function readClipping(text: string): Project | undefined {
  const { project } = parseProject(text);
  return project?.charts.length && [STATES, CHARTS].includes(project.name) ? project : undefined;
}

export const holdsStates = ({ name, charts }: Project): boolean => name === STATES && charts.length === 1;

/** Adds the lines that declare nothing which the others do. */
function declareMissing(lines: Declaration[], offered: Declaration[], grammar: Grammar): void {
  const known = new Set(lines.flatMap(({ text }) => declaredBy(text, grammar)));
  lines.push(...offered.filter(({ text }) => !declaredBy(text, grammar).some((name) => known.has(name))));
}

/**
 * Uses up a clipping, and gives the ids of its outermost parts. They lie `by` away from where they were copied: in
 * `holder`, which is for a clipping that holds states, or else as new charts. A name that is taken gets a number.
 */
export function paste(draft: Project, clipping: Project, by: Point, holder?: Id): Id[] {
  const { positions, bends, folded } = clipping.layout;
  const shift = (points: Record<Id, Point>, ids: Id[], ...offsets: Point[]): void => {
    for (const id of ids) if (points[id]) points[id] = sum(points[id], by, ...offsets);
  };
  const idsOf = (elements: { id: Id }[] = []): Id[] => elements.map(({ id }) => id);
  let pasted = idsOf(clipping.charts);
  declareMissing(draft.declarations, clipping.declarations, "declaration");
  if (holder) {
    const [[from], to] = [clipping.charts, chartOf(draft, holder)];
    const roots = idsOf(from.states.filter(({ parent }) => !parent));
    const offset = (id: Id): Point => sum(positions[from.id], back(originOf(draft, to, id)));
    shift(positions, roots, offset(holder));
    shift(positions, idsOf(from.notes), offset(to.id));
    shift(bends, idsOf(from.transitions), offset(to.id));
    delete positions[from.id];
    makeRoomFor(clipping, from, from.states, to);
    const trees = roots.map((root) => withDescendants(from, [root]));
    for (const tree of trees)
      append(
        to,
        holder,
        from.states.filter(({ id }) => tree.has(id)),
      );
    to.transitions.push(...from.transitions);
    declareMissing(to.variables, from.variables, "variable");
    if (from.notes?.length) to.notes = [...(to.notes ?? []), ...from.notes];
    pasted = [...roots, ...idsOf(from.notes)];
  } else {
    shift(positions, pasted);
    for (const chart of clipping.charts) {
      const name = freshName(chart.name, new Set([...modelNames(draft), ...modelNames(clipping, chart.id)]));
      renameChartUses(clipping, chart.name, name);
      chart.name = name;
    }
    draft.charts.push(...clipping.charts);
  }
  Object.assign(draft.layout.positions, positions);
  Object.assign(draft.layout.bends, bends);
  if (folded) draft.layout.folded = { ...draft.layout.folded, ...folded };
  return pasted;
}
