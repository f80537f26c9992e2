import type { ReactElement, ReactNode } from "react";
import { counted } from "../../language/counted.ts";
import { type Diagnostic, isError } from "../../language/diagnostic.ts";
import { useDocument } from "../store/document.ts";
import { usePreferences } from "../store/preferences.ts";
import { brokenReading, useSource } from "../store/source.ts";
import { useTranslation } from "../store/translation.ts";
import { Button } from "../ui/Button.tsx";
import { Section } from "../ui/Section.tsx";
import { SeverityIcon } from "../ui/SeverityIcon.tsx";
import { goTo, modelOf } from "./navigate.ts";
import { addDeclaration } from "./project-edits.ts";

const MOST_LISTED = 100;

function Problem({ diagnostic: { severity, message, origin, fix } }: { diagnostic: Diagnostic }): ReactElement {
  const inSource = origin.element === "";
  const where = useDocument(({ project }) => (inSource ? "Source" : modelOf(project, origin.element)?.name));
  const show = (): void => {
    if (inSource) {
      usePreferences.setState({ codeShown: true, tab: "source" });
      useSource.setState({ caret: origin.span && { ...origin.span } });
    } else goTo({ field: "text", ...origin });
  };
  return (
    <li className="row problem">
      <button type="button" className="row-main" onClick={show}>
        <SeverityIcon severity={severity} />
        <span>
          {message} <span className="row-aside">{where}</span>
        </span>
      </button>
      {fix && (
        <Button title={fix.declaration} onClick={() => addDeclaration(fix.declaration)}>
          {fix.title}
        </Button>
      )}
    </li>
  );
}

/** One line that is there only while something is wrong. */
export function Problems(): ReactNode {
  const found = useTranslation(({ diagnostics }) => diagnostics);
  const all = [...(useSource(brokenReading)?.diagnostics ?? []), ...found];
  if (all.length === 0) return null;
  const errors = all.filter(isError);
  const listed = [...errors, ...all.filter((diagnostic) => !isError(diagnostic))].slice(0, MOST_LISTED);
  return (
    <div className="problems">
      <Section folded title={counted(all.length, "problem")} icon={<SeverityIcon severity={listed[0].severity} />}>
        {listed.map((diagnostic, index) => (
          <Problem key={index} diagnostic={diagnostic} />
        ))}
      </Section>
    </div>
  );
}
