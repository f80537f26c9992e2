import { Fragment, type ReactElement } from "react";
import { setVariable } from "../../model/edits/charts.ts";
import { type Declaration, newId } from "../../model/project.ts";
import { variableName } from "../checks/questions.ts";
import { edit, IN_FORM, useDocument } from "../store/document.ts";
import { Budget } from "../ui/Budget.tsx";
import { Mistakes } from "../ui/Form.tsx";

const CRASH = /^crash\s+(\S+)\s*(.*?)\s*(\/\/.*)?$/;
const DURABLE = /^durable\s+(?![:=])/;

/** The line that lets a chart crash, and how often it says. */
export function crashOf(declarations: Declaration[], chart: string): (Declaration & { budget: string }) | undefined {
  const line = declarations.find(({ text }) => CRASH.exec(text)?.[1] === chart);
  return line && { ...line, budget: CRASH.exec(line.text)![2] };
}

function setCrashes(chart: string, budget?: string): void {
  edit(({ declarations }) => {
    const old = crashOf(declarations, chart);
    const at = old ? declarations.findIndex(({ id }) => id === old.id) : declarations.length;
    const text = ["crash", chart, budget, old && CRASH.exec(old.text)![3]].filter(Boolean).join(" ");
    if (budget === undefined) declarations.splice(at, 1);
    else declarations[at] = { ...declarations[at], id: old?.id ?? newId(), text };
  }, IN_FORM);
}

/** Which charts may crash, and which of their variables survive it. */
export function CrashForm(): ReactElement {
  const { charts, declarations } = useDocument(({ project }) => project);
  return (
    <>
      <p className="soft">A chart that crashes starts again, in every system, with only the variables that it keeps.</p>
      <div className="form-field">
        {charts.map(({ id, name, variables }) => {
          const crash = crashOf(declarations, name);
          return (
            <Fragment key={id}>
              <Budget label={`${name} may crash`} value={crash?.budget} onChange={(text) => setCrashes(name, text)} />
              {crash && <Mistakes element={crash.id} text={crash.text} />}
              {(crash ? variables.filter(({ text }) => !/^param\s+[^\s:=]/.test(text)) : []).map(({ id, text }) => (
                <label key={id} className="form-choice form-nested">
                  <input
                    type="checkbox"
                    checked={DURABLE.test(text)}
                    onChange={({ target: { checked } }) =>
                      edit(
                        (draft) => setVariable(draft, id, checked ? `durable ${text}` : text.replace(DURABLE, "")),
                        IN_FORM,
                      )
                    }
                  />
                  Keeps <code>{variableName(text)}</code>
                </label>
              ))}
            </Fragment>
          );
        })}
      </div>
    </>
  );
}
