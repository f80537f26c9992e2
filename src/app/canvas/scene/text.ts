import type { Span } from "../../../language/diagnostic.ts";
import type { Chart, State } from "../../../model/project.ts";
import type { Size } from "./geometry.ts";

/** Heights of lines, as drawing.css sets them. */
export const LINE = 16;
export const TITLE = 32;
const WRAP = 200;
/** What a line never breaks within. */
const WORD = /(?:\/\s*)?(?:(?:send|raise)\s+)?\S+/g;

const WIDTHS: [RegExp, number][] = [
  [/[iljI.,:;'|! ]/, 0.28],
  [/[ftr()[\]{}/1]/, 0.38],
  [/[mwMW@%]/, 0.9],
  [/[A-Z=+<>&]/, 0.68],
  [/[\u2e80-\u{10ffff}]/u, 1.05],
];

/** An estimate for Inter, so that a drawing is the same on every machine and before the font has loaded. */
function widthOf(text: string, fontSize = 12): number {
  let ems = 0;
  for (const letter of text) ems += WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 0.595;
  return Math.ceil(ems * fontSize);
}

export interface Piece extends Span {
  role: "event" | "guard" | "action";
}

/** Splits a label, well formed or not, into its event, its guard and each action. */
function piecesOf(text: string, first: Piece["role"]): Piece[] {
  const pieces: Piece[] = [{ role: first, start: 0, end: text.length }];
  const open = (role: Piece["role"], start: number): void => {
    pieces.at(-1)!.end = start;
    pieces.push({ role, start, end: text.length });
  };
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(/"[^"]*"|'[^']*'|[()[\]{}/;]/g)) {
    const { role } = pieces.at(-1)!;
    if (depth === 0 && mark === "[" && role === "event") open("guard", index);
    if (depth === 0 && mark === "/" && role !== "action") open("action", index);
    if (depth === 0 && mark === ";" && role === "action") open("action", index + 1);
    if ("([{".includes(mark)) depth++;
    if (")]}".includes(mark) && depth > 0) depth--;
  }
  return pieces;
}

/** The lines that a label, or a list of actions, is shown on. They leave out nothing but spaces at their ends. */
export function linesOf(text: string, first: Piece["role"] = "event"): Piece[][] {
  const lines: Piece[][] = [];
  for (const piece of piecesOf(text, first)) {
    let fresh = true;
    for (const { 0: word, index } of text.slice(piece.start, piece.end).matchAll(WORD)) {
      const [start, end] = [piece.start + index, piece.start + index + word.length];
      const line = lines.at(-1) ?? [];
      const fits = (upTo: number): boolean => line.length > 0 && widthOf(text.slice(line[0].start, upTo)) <= WRAP;
      if (!fresh && fits(end)) line.at(-1)!.end = end;
      else if (fresh && piece.role === "guard" && fits(piece.end))
        line.push({ role: "guard", start: line[0].end, end });
      else lines.push([{ role: piece.role, start, end }]);
      fresh = false;
    }
  }
  return lines;
}

const widest = (text: string, lines: Piece[][]): number =>
  lines.reduce((most, line) => Math.max(most, widthOf(text.slice(line[0].start, line.at(-1)!.end))), 0);

export function labelSize(label: string): Size {
  const lines = linesOf(label);
  return { width: widest(label, lines) + 10, height: Math.max(lines.length * LINE, 6) + 4 };
}

export const ACTIONS = ["entry", "exit"] as const;
const ACTION_WORD = 40;

/** The room for a state's name and actions, or for a chart's name and variables. */
export function headerSize(chart: Chart, state?: State): Size {
  const rows = state
    ? ACTIONS.flatMap((field) => {
        const text = state[field] ?? "";
        return linesOf(text, "action").map((line) => widest(text, [line]) + ACTION_WORD);
      })
    : chart.variables.map(({ text }) => widthOf(text));
  const name = widthOf((state ?? chart).name, 13.5) + (state ? 0 : 88);
  return {
    width: Math.ceil((Math.max(name, ...rows) + 24) / 8) * 8,
    height: TITLE + rows.length * LINE + (rows.length > 0 ? 6 : 0),
  };
}
