import { type ReactElement, useLayoutEffect, useRef } from "react";

interface InlineEditorProps {
  value: string;
  label: string;
  placeholder?: string;
  className?: string;
  /** Called once: with the trimmed text on Enter or on leaving the field, with nothing on Escape. */
  onDone(text?: string): void;
}

/** A one-line field that opens in place with its text selected, and grows with it. */
export function InlineEditor({ value, label, placeholder, className = "", onDone }: InlineEditorProps): ReactElement {
  const field = useRef<HTMLInputElement>(null);
  const done = useRef(false);
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
  }, []);
  const finish = (text?: string): void => {
    if (done.current) return;
    done.current = true;
    onDone(text?.trim());
  };
  return (
    <input
      ref={field}
      className={`inline-editor nodrag nopan nokey ${className}`}
      aria-label={label}
      defaultValue={value}
      placeholder={placeholder}
      spellCheck={false}
      onBlur={(event) => finish(event.currentTarget.value)}
      onDoubleClick={(event) => event.stopPropagation()}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing) return;
        if (event.key === "Enter") finish(event.currentTarget.value);
        if (event.key === "Escape") finish();
      }}
    />
  );
}
