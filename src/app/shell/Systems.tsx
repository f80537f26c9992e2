import { Boxes, Plus, Zap } from "lucide-react";
import type { ReactElement } from "react";
import { counted } from "../../language/counted.ts";
import type { Chart, System } from "../../model/project.ts";
import { speltEvent } from "../checks/questions.ts";
import { IN_FORM, useDocument } from "../store/document.ts";
import { useTranslation } from "../store/translation.ts";
import { IconButton } from "../ui/Button.tsx";
import { Field, FormPopover, Mistakes, Suggestions, TextField } from "../ui/Form.tsx";
import { Row } from "../ui/Row.tsx";
import { Section } from "../ui/Section.tsx";
import { CrashForm, crashOf } from "./CrashForm.tsx";
import { addSystem, removeFromProject, renameSystem, update } from "./project-edits.ts";
import { useEditing, usePlaceIn } from "./use-editing.ts";

const CRASHES = "crashes";

const withItem = (list: string, item: string): string =>
  /(?:^|,|\bbut)\s*$/.test(list) ? `${list.trim()} ${item}`.trim() : `${list}, ${item}`;

/** A chart's parameters take their own first values, and a number goes up by one for each instance that runs. */
function nextInstance(runnable: string, { run }: System, charts: Chart[]): string {
  const [name] = runnable.split("(");
  const running = run.split(/[\s,(]+/).filter((word) => word === name).length;
  const values = (charts.find((chart) => chart.name === name)?.variables ?? [])
    .flatMap(({ text }) => /^param\s+[^=]+=\s*(.*)/.exec(text)?.[1] ?? [])
    .map((value, i) => (i === 0 && /^\d+$/.test(value) ? Number(value) + running : value));
  return values.length > 0 ? `${name}(${values.join(", ")})` : runnable;
}

function SystemForm({ system }: { system: System }): ReactElement {
  const runnables = useTranslation((translation) => translation.runnables);
  const channels = useTranslation((translation) => translation.channels);
  const charts = useDocument(({ project }) => project.charts);
  const hidden = system.hide.split(/[\s,]+/);
  const events = channels.map(({ name }) => speltEvent(name));
  const typed = [...events, "but"].includes(hidden.at(-1)!) ? "" : hidden.at(-1)!;
  const change = (fields: Partial<System>): void => update("systems", system.id, fields, IN_FORM);
  return (
    <>
      <Field label="Name">
        <input
          className="field"
          defaultValue={system.name}
          spellCheck={false}
          onChange={({ target }) => target.value.trim() && renameSystem(system.id, target.value)}
        />
      </Field>
      <Mistakes element={system.id} where={(field) => field !== "run" && field !== "hide"} text={system.name} />
      <TextField
        code
        label="Runs together"
        placeholder="Client, Server"
        help="Add a chart again for another instance of it."
        element={system}
        field="run"
        onChange={change}
      >
        <Suggestions
          all={runnables.map((runnable) => nextInstance(runnable, system, charts))}
          onPick={(member) => change({ run: withItem(system.run, member) })}
        />
      </TextField>
      <TextField
        code
        label="Hidden from specifications"
        placeholder="all but commit, abort"
        help="Names of messages, or “all but” and the names to keep."
        element={system}
        field="hide"
        onChange={change}
      >
        <Suggestions
          all={events.filter((name) => !hidden.includes(name))}
          word={typed}
          onPick={(name) => change({ hide: withItem(system.hide.slice(0, system.hide.length - typed.length), name) })}
        />
      </TextField>
    </>
  );
}

export function Systems(): ReactElement {
  const systems = useDocument(({ project }) => project.systems);
  const [editing, setEditing] = useEditing();
  const crashing = useDocument(({ project: { charts, declarations } }) =>
    charts.length > 0 ? charts.filter(({ name }) => crashOf(declarations, name)).length : undefined,
  );
  const add = <IconButton icon={Plus} label="Add a system" onClick={() => setEditing(addSystem())} />;
  return (
    <Section title="Systems" folded unfoldOn={usePlaceIn(systems)} action={add}>
      {systems.map((system) => (
        <li key={system.id} aria-label={system.name}>
          <FormPopover
            title="System"
            form={editing === system.id && <SystemForm system={system} />}
            onClose={() => setEditing()}
          >
            <Row
              icon={<Boxes />}
              name={system.name}
              hint={system.run}
              current={editing === system.id}
              onOpen={() => setEditing(system.id)}
              onDelete={() => removeFromProject(system.id)}
            />
          </FormPopover>
        </li>
      ))}
      {systems.length === 0 && (
        <li className="section-hint">Everything runs together. Add a system to check only a part.</li>
      )}
      {crashing !== undefined && (
        <li aria-label="Crashes">
          <FormPopover title="Crashes" form={editing === CRASHES && <CrashForm />} onClose={() => setEditing()}>
            <Row
              icon={<Zap />}
              name="Crashes"
              aside={crashing > 0 ? counted(crashing, "chart") : "none"}
              current={editing === CRASHES}
              onOpen={() => setEditing(CRASHES)}
            />
          </FormPopover>
        </li>
      )}
    </Section>
  );
}
