import type { Span } from "../../language/diagnostic.ts";
import type { Chart, Layout, Point } from "../project.ts";
import { type Anchor, anchorsOf, ordinal, spell } from "./format.ts";
import type { Line } from "./line.ts";
import type { Reader } from "./reader.ts";

/** A line of the layout. Its path is spelt as an anchor's. */
export interface Placement {
  path: string;
  point: Point;
  line: Span;
}

export function parsePlacement(reader: Reader, line: Line): Placement {
  let path = spell(line.name().text);
  let keyword = "at";
  if (line.accept(".")) {
    path += `.${spell(line.name().text)}`;
  } else if (line.accept(":")) {
    const ends = line.arrow().map((end) => spell(end.text));
    path += `: ${ends.join(" -> ")}${ordinal(line.accept("#") ? line.number() : 1)}`;
    keyword = "via";
  }
  line.expect(keyword);
  const point = { x: line.number(), y: line.number() };
  reader.finish(line);
  return { path: `${path} ${keyword}`, point, line };
}

/**
 * Finds what each line places. A line that names nothing may be the old line of something renamed in the text: that
 * is the element with no line of its own that stood at the same point in `previous`.
 */
export function resolveLayout(reader: Reader, placements: Placement[], charts: Chart[], previous?: Layout): Layout {
  const layout: Layout = { positions: {}, bends: {} };
  const anchors = new Map(charts.flatMap(anchorsOf).map((anchor) => [anchor.path, anchor]));
  const named = new Set(placements.map(({ path }) => path));
  const key = ({ x, y }: Point): string => `${x} ${y}`;
  const unnamed = new Map<string, Anchor[]>();
  for (const anchor of anchors.values()) {
    const point = named.has(anchor.path) ? undefined : previous?.[anchor.table][anchor.id];
    if (point) unnamed.set(key(point), [...(unnamed.get(key(point)) ?? []), anchor]);
  }
  for (const { path, point, line } of placements) {
    const anchor = anchors.get(path) ?? unnamed.get(key(point))?.shift();
    if (anchor) layout[anchor.table][anchor.id] = point;
    else reader.report("stale-layout", "What this line places does not exist, so it is dropped.", line, "warning");
  }
  return layout;
}
