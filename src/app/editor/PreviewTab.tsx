import { type ReactElement, useMemo } from "react";
import { linesOf, type Preview } from "../../generate/preview.ts";
import { isError, type Origin, positionAt, type Span } from "../../language/diagnostic.ts";
import { goTo } from "../shell/navigate.ts";
import { useDocument } from "../store/document.ts";
import { useTranslation } from "../store/translation.ts";
import { GRAMMARS } from "./grammars.ts";
import { CodeEditor } from "./lazy-editor.ts";
import { useSelectedOrigins, useStepOrigins } from "./places.ts";

const NO_PREVIEW: Preview = { text: "", origins: [] };

function useLines(preview: Preview, origins: Origin[]): Span[] {
  return useMemo(() => {
    const starts = [0, ...Array.from(preview.text.matchAll(/\n/g), ({ index }) => index + 1)];
    return linesOf(preview, origins).map((line) => ({ start: starts[line], end: starts[line] }));
  }, [preview, origins]);
}

/** Generated text, linked both ways with the selection. */
export function PreviewTab({ language }: { language: "kiltera" | "cspm" }): ReactElement {
  const preview = useTranslation(({ previews }) => previews?.[language] ?? NO_PREVIEW);
  const stale = useTranslation(({ previewsStale }) => previewsStale);
  const translated = useTranslation(({ revision }) => revision);
  const behind = useDocument(({ revision }) => revision !== translated);
  const error = useTranslation(({ diagnostics }) => diagnostics.find(isError));
  const selected = useLines(preview, useSelectedOrigins());
  const active = useLines(preview, useStepOrigins());
  const pick = (offset: number): void => {
    const [origin] = preview.origins[positionAt(preview.text, offset).line - 1] ?? [];
    if (origin) goTo(origin);
  };
  if (preview !== NO_PREVIEW && !preview.text.trim() && !stale)
    return <p className="placeholder">The charts appear here as {GRAMMARS[language].title} while you draw them.</p>;
  return (
    <div className="code-tab" data-stale={stale} aria-busy={behind}>
      <CodeEditor
        label={`${GRAMMARS[language].title} preview`}
        language={language}
        text={preview.text}
        selected={selected}
        active={active}
        onPick={pick}
      />
      {stale && error && (
        <p className="code-banner" data-tone="warning" role="status">
          {preview.text ? "Out of date" : "Nothing to show"} until an error is mended:{" "}
          <button type="button" className="link" onClick={() => goTo(error.origin)}>
            {error.message}
          </button>
        </p>
      )}
    </div>
  );
}
