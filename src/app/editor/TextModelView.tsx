import { type ReactElement, useMemo } from "react";
import type { TextModel } from "../../model/project.ts";
import { update } from "../shell/project-edits.ts";
import { useDiagnostics } from "../store/translation.ts";
import { useView } from "../store/view.ts";
import { GRAMMARS } from "./grammars.ts";
import { CodeEditor } from "./lazy-editor.ts";
import { useStepOrigins } from "./places.ts";

/** A kiltera or CSPm model, in the centre. */
export function TextModelView({ model: { id, name, language, text } }: { model: TextModel }): ReactElement {
  const diagnostics = useDiagnostics(id);
  const origins = useStepOrigins();
  const active = useMemo(() => origins.flatMap(({ element, span }) => (element === id && span) || []), [origins, id]);
  const caret = useView(({ place, selection }) =>
    place?.element === id && selection.includes(id) ? place.span : undefined,
  );
  const selected = useMemo(() => caret && [caret], [caret]);
  return (
    <div className="code-pane">
      <header className="code-header">
        <h2>{name}</h2>
        <span className="soft">{GRAMMARS[language].title}</span>
      </header>
      <CodeEditor
        key={name}
        label={`Model ${name}`}
        language={language}
        text={text}
        diagnostics={diagnostics}
        selected={selected}
        active={active}
        caret={caret}
        onChange={(typed) => update("texts", id, { text: typed })}
      />
    </div>
  );
}
