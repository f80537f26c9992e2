import { type CSSProperties, type ReactElement, type ReactNode, useRef } from "react";
import { type Id, isError } from "../../language/diagnostic.ts";
import { useDiagnostics } from "../store/translation.ts";
import { select, useView } from "../store/view.ts";
import { InlineEditor } from "../ui/InlineEditor.tsx";
import { closeText, openText, useEditing } from "./commands.ts";

interface PartProps {
  id: Id;
  /** Its accessible name. */
  name: string;
  className: string;
  style?: CSSProperties;
  /** The text that a double click or Enter edits, what it is called, and where its field stands. */
  text?: { value: string; label: string; style?: CSSProperties };
  children: ReactNode;
}

/** An element of a scenario: it can be selected and edited in place, and shows its diagnostics. */
export function Part({ id, name, className, style, text, children }: PartProps): ReactElement {
  const button = useRef<HTMLButtonElement>(null);
  const selected = useView(({ selection }) => selection.includes(id));
  const editing = useEditing(({ element }) => element === id);
  const diagnostics = useDiagnostics(id);
  const severity = diagnostics.some(isError) ? "error" : diagnostics[0]?.severity;
  return (
    <>
      <button
        ref={button}
        type="button"
        className={`scenario-part ${className}`}
        style={style}
        aria-label={name}
        aria-pressed={selected}
        title={diagnostics.map(({ message }) => message).join("\n") || undefined}
        data-element={id}
        data-severity={severity}
        data-editing={editing || undefined}
        onClick={({ shiftKey, ctrlKey, metaKey }) => {
          const others = useView.getState().selection.filter((other) => other !== id);
          select(!(shiftKey || ctrlKey || metaKey) ? [id] : selected ? others : [...others, id]);
        }}
        onDoubleClick={() => text && openText(id)}
        onKeyDown={(event) => {
          if (!text || (event.key !== "Enter" && event.key !== "F2")) return;
          event.preventDefault();
          openText(id);
        }}
      >
        {children}
      </button>
      {editing && text && (
        <span className={`scenario-field ${className}-field`} style={text.style}>
          <InlineEditor
            value={text.value}
            label={text.label}
            onDone={(typed) => {
              closeText(typed);
              // After Enter or Escape the focus has nowhere else to go. It waits, or that Enter would press the button.
              setTimeout(
                () => document.activeElement === document.body && button.current?.focus({ preventScroll: true }),
              );
            }}
          />
        </span>
      )}
    </>
  );
}
