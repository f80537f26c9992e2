import type { ReactElement } from "react";
import type { Check } from "../../model/project.ts";
import { update } from "../shell/project-edits.ts";
import { useDocument } from "../store/document.ts";
import { Field, Mistakes, TextField } from "../ui/Form.tsx";

const CONDITION = "Made of in(Chart.State), Chart.variable, ==, <, !, &&, ||";

const KINDS: Record<Check["kind"], { asks: string; text?: { label: string; placeholder: string; help: string } }> = {
  deadlock: { asks: "It never gets stuck" },
  invariant: {
    asks: "A condition always holds",
    text: { label: "Condition", placeholder: "!(in(Door.Open) && in(Lift.Moving))", help: CONDITION },
  },
  reachable: {
    asks: "A condition can come true",
    text: { label: "Condition", placeholder: "in(Order.Shipped)", help: CONDITION },
  },
  refinement: {
    asks: "It does only what a specification allows",
    text: { label: "Specification", placeholder: "SPEC", help: "A process from one of the project's CSPm models." },
  },
};

/** Edits a check as it is typed, so that its errors and its verdict follow at once. */
export function CheckForm({ check, question }: { check: Check; question: string }): ReactElement {
  const systems = useDocument(({ project }) => project.systems);
  const change = (fields: Partial<Check>): void => update("checks", check.id, fields);
  const { text } = KINDS[check.kind];
  const names = new Set(["", ...systems.map(({ name }) => name), check.system]);
  return (
    <>
      <Field label="Check that">
        <select
          className="field"
          value={check.kind}
          onChange={(event) => {
            const kind = event.target.value as Check["kind"];
            change({ kind, text: KINDS[kind].text ? check.text : "" });
          }}
        >
          {Object.entries(KINDS).map(([kind, { asks }]) => (
            <option key={kind} value={kind}>
              {asks}
            </option>
          ))}
        </select>
      </Field>
      {text && <TextField {...text} code element={check} field="text" onChange={change} />}
      {names.size > 1 && (
        <Field label="System">
          <select className="field" value={check.system} onChange={(event) => change({ system: event.target.value })}>
            {[...names].map((name) => (
              <option key={name} value={name}>
                {name || "Everything together"}
              </option>
            ))}
          </select>
        </Field>
      )}
      <Mistakes element={check.id} where={(field) => field !== "text" && field !== "name"} text={check.system} />
      <TextField label="Name (optional)" placeholder={question} element={check} field="name" onChange={change} />
    </>
  );
}
