import type { State } from "../model/project.ts";
import type { Size } from "./geometry.ts";

/** SVG paths from the corner of a shape, in the order of painting: an outline, a filled part, and bare lines. */
export type Glyph = Partial<Record<"hollow" | "solid" | "line", string>>;

const circle = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

const square = (side: number): Size => ({ width: side, height: side });
const letterH = (x: number): string => `M${x} 9v10m0 -5h7m0 -5v10`;
const BAR = {
  size: { width: 80, height: 8 },
  glyph: { solid: "M2 1H78q2 0 2 2v2q0 2 -2 2H2q-2 0 -2 -2v-2q0 -2 2 -2Z" },
};

const GLYPHS: Partial<Record<State["kind"], { size: Size; glyph: Glyph }>> = {
  start: { size: square(16), glyph: { solid: circle(8, 8, 7) } },
  final: { size: square(24), glyph: { hollow: circle(12, 12, 11.5), solid: circle(12, 12, 6.5) } },
  history: { size: square(28), glyph: { hollow: circle(14, 14, 13.5), line: letterH(10.5) } },
  deepHistory: {
    size: square(28),
    glyph: { hollow: circle(14, 14, 13.5), line: `${letterH(7.5)}M20 8.5v6m-2.6 -4.5l5.2 3m0 -3l-5.2 3` },
  },
  choice: { size: square(28), glyph: { hollow: "M14 0L28 14L14 28L0 14Z" } },
  fork: BAR,
  join: BAR,
};

export const glyphOf = ({ kind }: State): Glyph => GLYPHS[kind]!.glyph;

export const glyphSize = ({ kind }: State): Size => GLYPHS[kind]!.size;

/** It points at an initial state, from outside its corner. */
export const INITIAL_GLYPH: Glyph = {
  solid: `${circle(-14, -4, 3.5)}M-1.5 9l-4.5 -2.3v4.6Z`,
  line: "M-14 -4Q-14 9 -6 9",
};
