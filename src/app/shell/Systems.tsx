import { Boxes, Plus } from "lucide-react";
import type { ReactElement } from "react";
import type { System } from "../../model/project.ts";
import { IN_FORM, useDocument } from "../store/document.ts";
import { useTranslation } from "../store/translation.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Field, FormPopover, Mistakes, TextField } from "../ui/Form.tsx";
import { Row } from "../ui/Row.tsx";
import { Section } from "../ui/Section.tsx";
import { addSystem, removeFromProject, renameSystem, update } from "./project-edits.ts";
import { useEditing, usePlaceIn } from "./use-editing.ts";

function SystemForm({ system }: { system: System }): ReactElement {
  const runnables = useTranslation((translation) => translation.runnables);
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
        element={system}
        field="run"
        onChange={change}
      />
      <div className="form-chips">
        {runnables.map((runnable) => (
          <Button
            key={runnable}
            icon={Plus}
            onClick={() => change({ run: system.run.trim() ? `${system.run}, ${runnable}` : runnable })}
          >
            {runnable}
          </Button>
        ))}
      </div>
      <TextField
        code
        label="Hidden from specifications"
        placeholder="all but commit, abort"
        help="Names of messages, or “all but” and the names to keep."
        element={system}
        field="hide"
        onChange={change}
      />
    </>
  );
}

export function Systems(): ReactElement {
  const systems = useDocument(({ project }) => project.systems);
  const [editing, setEditing] = useEditing();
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
    </Section>
  );
}
