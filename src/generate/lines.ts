import type { Id, Origin } from "../language/diagnostic.ts";
import type { Preview } from "./preview.ts";

export interface Line {
  text: string;
  origins: Origin[];
}

export const line = (text: string, origins: Origin[] = []): Line => ({ text, origins });

export const indent = (lines: Line[]): Line[] => lines.map((old) => ({ ...old, text: old.text && `  ${old.text}` }));

/** Puts text before the first line and after the last. */
export function surround(before: string, lines: Line[], after = ""): Line[] {
  return lines.map(({ text, origins }, i) => ({
    text: `${i === 0 ? before : ""}${text}${i === lines.length - 1 ? after : ""}`,
    origins,
  }));
}

/** Paragraphs, with a blank line between each two. */
export const spaced = (paragraphs: Line[][]): Line[] =>
  paragraphs.filter((lines) => lines.length > 0).flatMap((lines, i) => (i === 0 ? lines : [line(""), ...lines]));

/** `start` and the items between commas, on as many lines as keeps each short. */
export function wrapped(start: string, items: string[], between: string, end: string, origins: Origin[] = []): Line[] {
  const texts = [start];
  for (const [i, item] of items.entries()) {
    if (i > 0 && texts.at(-1)!.length + item.length > 80) texts.push("    ");
    texts[texts.length - 1] += i < items.length - 1 ? item + between : item;
  }
  return surround(
    "",
    texts.map((text) => line(text.trimEnd(), origins)),
    end,
  );
}

/** A text model as it was written, each line with its place there. */
export function verbatim({ id, text }: { id: Id; text: string }): Line[] {
  return [...text.trimEnd().matchAll(/^.*$/gm)].map(({ 0: written, index: start }) =>
    line(written, [{ element: id, field: "text", span: { start, end: start + written.length } }]),
  );
}

export const previewOf = (lines: Line[]): Preview => ({
  text: `${lines.map(({ text }) => text).join("\n")}\n`,
  origins: lines.map(({ origins }) => origins),
});
