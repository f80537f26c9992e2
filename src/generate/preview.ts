import type { Origin } from "../language/diagnostic.ts";

/** Generated text, and where each of its lines came from. */
export interface Preview {
  text: string;
  /** By line, from 0. An origin in a diagram has no span; one in a text model has. */
  origins: Origin[][];
}

/** The lines, from 0, that came from any of `origins`. */
export function linesOf(preview: Preview, origins: Origin[]): number[] {
  const matches = (line: Origin): boolean =>
    origins.some(({ element, span }) => {
      if (element !== line.element) return false;
      return !span || !line.span || (span.start < line.span.end && line.span.start < span.end);
    });
  return preview.origins.flatMap((line, index) => (line.some(matches) ? [index] : []));
}
