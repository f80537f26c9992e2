import type { ReactElement, ReactNode } from "react";
import { linesOf, type Piece } from "../../drawing/text.ts";
import { type Diagnostic, isError, type Span } from "../../language/diagnostic.ts";
import { severityOf } from "./flags.ts";

interface TextProps {
  text: string;
  /** Their spans index into `text`; one without a span is about all of it. */
  diagnostics: Diagnostic[];
}

/** A place between letters, or past the last, is shown on the letter before it. */
function visibleSpan(text: string, { origin: { span } }: Diagnostic): Span {
  if (!span) return { start: 0, end: text.length };
  const end = text.slice(0, Math.max(span.end, span.start + 1)).trimEnd().length;
  return { start: Math.min(span.start, end - 1), end };
}

/** A text, or the part of it `within` a span, with a line under each mistake. A warning about all of it gets none. */
export function Marked({ text, within, ...props }: TextProps & { within?: Span }): ReactNode {
  const { start, end } = within ?? { start: 0, end: text.length };
  const diagnostics = props.diagnostics.filter((diagnostic) => isError(diagnostic) || diagnostic.origin.span);
  if (diagnostics.length === 0) return text.slice(start, end);
  const spans = diagnostics.map((diagnostic) => visibleSpan(text, diagnostic));
  const inner = spans.flatMap((span) => [span.start, span.end]).filter((cut) => start < cut && cut < end);
  const cuts = [...new Set([start, ...inner, end])].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((cut, index) => (
    <span
      key={cut}
      data-mistake={severityOf(diagnostics.filter((_, at) => spans[at].start <= cut && cut < spans[at].end))}
    >
      {text.slice(cut, cuts[index + 1])}
    </span>
  ));
}

/** A label or a list of actions, on its lines. */
export function Lines({
  first,
  prose,
  ...props
}: TextProps & { first: Piece["role"]; prose?: boolean }): ReactElement[] {
  return linesOf(props.text, first, prose).map((line) => (
    <div key={line[0].start}>
      {line.map((piece) => (
        <span key={piece.start} className={`canvas-${piece.role}`}>
          <Marked {...props} within={piece} />
        </span>
      ))}{" "}
    </div>
  ));
}
