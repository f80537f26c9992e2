import { Popover } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { Id } from "../../language/diagnostic.ts";
import { leaveForm } from "../store/document.ts";
import { useDiagnostics } from "../store/translation.ts";
import { Button } from "./Button.tsx";

interface FormPopoverProps {
  title: string;
  /** The fields; without them the popover is closed. */
  form: ReactNode;
  /** Something is still to be filled in, so there is nothing to keep. */
  unfinished?: boolean;
  onClose(): void;
  /** What it stands beside. */
  children: ReactNode;
}

/** A small form whose fields take effect as they are typed. Done or a click elsewhere keeps that; Escape cancels it. */
export function FormPopover({ title, form, unfinished, onClose, children }: FormPopoverProps): ReactElement {
  const close = (keep: boolean): void => {
    onClose();
    leaveForm(keep);
  };
  return (
    <Popover.Root open={Boolean(form)} onOpenChange={() => close(!unfinished)}>
      <Popover.Anchor>{children}</Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          className="menu popover"
          aria-label={title}
          side="right"
          align="start"
          sideOffset={14}
          collisionPadding={8}
          onEscapeKeyDown={() => close(false)}
          // A menu that opened the form takes the focus back as it closes.
          onFocusOutside={(event) => event.preventDefault()}
        >
          <form
            className="form"
            onSubmit={(event) => {
              event.preventDefault();
              if (!unfinished) close(true);
            }}
          >
            {form}
            <div className="form-buttons">
              <Button look="quiet" onClick={() => close(false)}>
                Cancel
              </Button>
              <Button type="submit" disabled={unfinished}>
                Done
              </Button>
            </div>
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
  autoFocus?: boolean;
  /** Offered below the field. */
  children?: ReactNode;
  element: { id: Id } & Record<NoInfer<Key>, string>;
  field: Key;
  onChange(fields: Record<NoInfer<Key>, string>): void;
}

/** Edits a one-line text of an element, wrapped to fit, with its mistakes below it. */
export function TextField<Key extends string>(props: TextFieldProps<Key>): ReactElement {
  const { label, placeholder, help, code, autoFocus, element, field, onChange, children } = props;
  return (
    <div className="form-field">
      <Field label={label}>
        <textarea
          rows={1}
          // biome-ignore lint/a11y/noAutofocus: the user has just asked to write here
          autoFocus={autoFocus}
          onFocus={({ target }) => autoFocus && target.setSelectionRange(target.value.length, target.value.length)}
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
      {children}
      {help && <p className="soft">{help}</p>}
      {element[field].trim() && (
        <Mistakes element={element.id} where={(name) => name === field} text={element[field]} />
      )}
    </div>
  );
}

const MOST_SUGGESTED = 12;

interface SuggestionsProps {
  all: string[];
  /** The word being typed. It narrows the suggestions, unless none has it. */
  word?: string;
  onPick(suggestion: string): void;
}

export function Suggestions({ all, word = "", onPick }: SuggestionsProps): ReactElement {
  const matching = all.filter((each) => each !== word && each.toLowerCase().includes(word.toLowerCase()));
  const offered = matching.length > 0 ? matching : all;
  return (
    <div className="form-chips">
      {offered.slice(0, MOST_SUGGESTED).map((each) => (
        // The caret stays in the field.
        <Button key={each} onMouseDown={(event) => event.preventDefault()} onClick={() => onPick(each)}>
          {each}
        </Button>
      ))}
      {offered.length > MOST_SUGGESTED && <span className="soft">Type to find the rest.</span>}
    </div>
  );
}
