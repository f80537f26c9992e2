import { LogIn, MoveRight, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { ChannelSummary } from "../../checks/translation.ts";
import type { Declaration } from "../../model/project.ts";
import { askEventName } from "../commands/rename-event.ts";
import { useDocument } from "../store/document.ts";
import { useTranslation } from "../store/translation.ts";
import { IconButton } from "../ui/Button.tsx";
import { FormPopover, Mistakes } from "../ui/Form.tsx";
import { InlineEditor } from "../ui/InlineEditor.tsx";
import { Row } from "../ui/Row.tsx";
import { Section } from "../ui/Section.tsx";
import { ChannelForm, routeOf } from "./ChannelForm.tsx";
import { addDeclaration, removeFromProject, update } from "./project-edits.ts";
import { useEditing, usePlaceIn } from "./use-editing.ts";

const NEW = "new declaration";

function asideOf({ input, capacity, mishaps }: ChannelSummary): string {
  const faults = Object.keys(mishaps);
  const queue = faults.length > 1 ? "unreliable" : (faults[0] ?? (capacity > 0 && `queue ${capacity}`));
  return [input && "input", queue].filter(Boolean).join(", ");
}

function DeclarationEditor({ text, onDone }: { text: string; onDone(text?: string): void }): ReactElement {
  return <InlineEditor label="Declaration" placeholder="type Colour = red | green" value={text} onDone={onDone} />;
}

interface DeclarationRowProps {
  declaration: Declaration;
  editing: boolean;
  onEditing(editing: boolean): void;
}

function DeclarationRow({ declaration: { id, text }, editing, onEditing }: DeclarationRowProps): ReactElement {
  const done = (typed?: string): void => {
    onEditing(false);
    if (typed === "") removeFromProject(id);
    else if (typed) update("declarations", id, { text: typed });
  };
  return (
    <li className="declaration">
      <Row
        name={text}
        editor={editing && <DeclarationEditor text={text} onDone={done} />}
        onOpen={() => onEditing(true)}
        onDelete={() => removeFromProject(id)}
      />
      <Mistakes element={id} text={text} />
    </li>
  );
}

/** Every channel, and below them the declarations of channels, types and constants. */
export function Messages(): ReactElement {
  const found = useTranslation((translation) => translation.channels);
  const declarations = useDocument(({ project }) => project.declarations);
  const [editing, setEditing] = useEditing();
  const [shown, setShown] = useState<ChannelSummary>();
  // The one in the form stays while its declaration is half typed.
  const channels = [...found, ...(shown && !found.some(({ name }) => name === shown.name) ? [shown] : [])].sort(
    (a, b) => a.name.localeCompare(b.name),
  );
  const added = (text?: string): void => {
    setEditing();
    if (text) addDeclaration(text);
  };
  return (
    <Section title="Messages" folded unfoldOn={usePlaceIn(declarations)}>
      {channels.map((channel) => (
        <li key={channel.name} aria-label={channel.name}>
          <FormPopover
            title="Message"
            form={shown?.name === channel.name && <ChannelForm channel={channel} />}
            onClose={() => setShown(undefined)}
          >
            <Row
              icon={channel.input ? <LogIn /> : <MoveRight />}
              name={channel.name}
              aside={asideOf(channel)}
              hint={routeOf(channel)}
              current={shown?.name === channel.name}
              onOpen={() => setShown(channel)}
              onEdit={() => askEventName(channel.name)}
              edits="Rename"
            />
          </FormPopover>
        </li>
      ))}
      {channels.length === 0 && <li className="section-hint">What the charts send and receive is listed here.</li>}
      <li className="section-part">
        Declarations
        <IconButton icon={Plus} label="Add a declaration" onClick={() => setEditing(NEW)} />
      </li>
      {declarations.map((declaration) => (
        <DeclarationRow
          key={declaration.id}
          declaration={declaration}
          editing={editing === declaration.id}
          onEditing={(on) => setEditing(on ? declaration.id : undefined)}
        />
      ))}
      {editing === NEW && (
        <li className="declaration row row-main">
          <DeclarationEditor text="" onDone={added} />
        </li>
      )}
    </Section>
  );
}
