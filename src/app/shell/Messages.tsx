import { LogIn, MoveRight, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { ChannelSummary } from "../../checks/translation.ts";
import type { Declaration } from "../../model/project.ts";
import { edit, IN_FORM, useDocument } from "../store/document.ts";
import { useTranslation } from "../store/translation.ts";
import { IconButton } from "../ui/Button.tsx";
import { Field, FormPopover, Mistakes } from "../ui/Form.tsx";
import { InlineEditor } from "../ui/InlineEditor.tsx";
import { Row } from "../ui/Row.tsx";
import { Section } from "../ui/Section.tsx";
import { declareChannel } from "./channel-declaration.ts";
import { addDeclaration, removeFromProject, update } from "./project-edits.ts";
import { useEditing, usePlaceIn } from "./use-editing.ts";

const NEW = "new declaration";

function routeOf({ senders, receivers, input }: ChannelSummary): string {
  const from = [...senders, ...(input ? ["the environment"] : [])];
  return `From ${from.join(", ") || "nobody"} to ${receivers.join(", ") || "the environment"}.`;
}

function ChannelForm({ channel }: { channel: ChannelSummary }): ReactElement {
  // The translation follows an edit a moment later, so the form keeps its own copy.
  const [wanted, setWanted] = useState(channel);
  const change = (fields: Partial<ChannelSummary>): void => {
    setWanted({ ...wanted, ...fields });
    edit((draft) => declareChannel(draft, { ...wanted, ...fields }), IN_FORM);
  };
  return (
    <>
      <code>{channel.payload ? `${channel.name}: ${channel.payload}` : channel.name}</code>
      <p className="soft">{routeOf(channel)}</p>
      <label className="form-choice">
        <input type="checkbox" checked={wanted.input} onChange={({ target }) => change({ input: target.checked })} />
        The environment may send it at any time
      </label>
      <Field label="Queue length (with 0, the sender waits for the receiver)">
        <input
          className="field"
          type="number"
          min={0}
          defaultValue={wanted.capacity}
          onChange={({ target }) => target.validity.valid && change({ capacity: Number(target.value) })}
        />
      </Field>
    </>
  );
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
  const channels = useTranslation((translation) => translation.channels);
  const declarations = useDocument(({ project }) => project.declarations);
  const [editing, setEditing] = useEditing();
  const [shown, setShown] = useState<string>();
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
            form={shown === channel.name && <ChannelForm channel={channel} />}
            onClose={() => setShown(undefined)}
          >
            <Row
              icon={channel.input ? <LogIn /> : <MoveRight />}
              name={channel.name}
              aside={[channel.input && "input", channel.capacity > 0 && `queue ${channel.capacity}`]
                .filter(Boolean)
                .join(", ")}
              hint={routeOf(channel)}
              current={shown === channel.name}
              onOpen={() => setShown(channel.name)}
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
