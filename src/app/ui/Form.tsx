import { Popover } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { Id } from "../../language/diagnostic.ts";
import { useDiagnostics } from "../store/translation.ts";
import { Button } from "./Button.tsx";

interface FormPopoverProps {
  title: string;
  /** The fields; without them the popover is closed. */
  form: ReactNode;
  onClose(): void;
  /** What it stands beside. */
  children: ReactNode;
}

/** A small form whose fields take effect as they are typed. */
export function FormPopover({ title, form, onClose, children }: FormPopoverProps): ReactElement {
  return (
    <Popover.Root open={Boolean(form)} onOpenChange={onClose}>
      <Popover.Anchor>{children}</Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          className="menu popover"
          aria-label={title}
          side="right"
          align="start"
          sideOffset={14}
          collisionPadding={8}
        >
          <form
            className="form"
            onSubmit={(event) => {
              event.preventDefault();
              onClose();
            }}
          >
            {form}
            <Button type="submit">Done</Button>
          </form>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function Field({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label className="form-field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface MistakesProps {
  element: Id;
  /** Chooses among the element's texts, by property name. */
  where?(field?: string): boolean;
  text: string;
}

/** The diagnostics of one text, each with the part at fault marked. */
export function Mistakes({ element, where = () => true, text }: MistakesProps): ReactNode {
  return useDiagnostics(element)
    .filter(({ origin }) => where(origin.field))
    .map(({ severity, message, origin: { span } }) => (
      <p key={`${span?.start} ${message}`} className="form-mistake" data-tone={severity}>
        {span && text && (
          <code>
            {text.slice(0, span.start)}
            <mark>{text.slice(span.start, span.end) || " "}</mark>
            {text.slice(span.end)}
          </code>
        )}
        {message}
      </p>
    ));
}

interface TextFieldProps<Key extends string> {
  label: string;
  placeholder: string;
  help?: string;
  code?: boolean;
  element: { id: Id } & Record<NoInfer<Key>, string>;
  field: Key;
  onChange(fields: Record<NoInfer<Key>, string>): void;
}

/** Edits a one-line text of an element, wrapped to fit, with its mistakes below it. */
export function TextField<Key extends string>(props: TextFieldProps<Key>): ReactElement {
  const { label, placeholder, help, code, element, field, onChange } = props;
  return (
    <div className="form-field">
      <Field label={label}>
        <textarea
          rows={1}
          className={code ? "field code" : "field"}
          value={element[field]}
          placeholder={placeholder}
          spellCheck={false}
          onChange={(event) => onChange({ [field]: event.target.value.replaceAll("\n", " ") } as Record<Key, string>)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
            event.preventDefault();
            event.currentTarget.form!.requestSubmit();
          }}
        />
      </Field>
      {help && <p className="soft">{help}</p>}
      <Mistakes element={element.id} where={(name) => name === field} text={element[field]} />
    </div>
  );
}
