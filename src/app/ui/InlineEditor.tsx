import {
  type ComponentProps,
  type KeyboardEvent,
  type ReactElement,
  type RefObject,
  useLayoutEffect,
  useRef,
} from "react";

interface InlineEditorProps {
  value: string;
  label: string;
  placeholder?: string;
  className?: string;
  /** Called once: with the trimmed text on Enter or on leaving the field, with nothing on Escape. */
  onDone(text?: string): void;
}

type FieldProps<T> = Pick<ComponentProps<"input">, "className" | "spellCheck"> & {
  ref: RefObject<T | null>;
  onBlur(event: { currentTarget: T }): void;
  onDoubleClick(event: { stopPropagation(): void }): void;
  onKeyDown(event: KeyboardEvent): void;
};

/** The props of a field that opens in place with its text selected, and grows with it. */
export function useInlineField<T extends HTMLInputElement | HTMLTextAreaElement>(
  onDone: InlineEditorProps["onDone"],
  className = "",
): FieldProps<T> {
  const ref = useRef<T>(null);
  const done = useRef(false);
  useLayoutEffect(() => {
    ref.current?.focus({ preventScroll: true });
    ref.current?.select();
  }, []);
  const finish = (text?: string): void => {
    if (done.current) return;
    done.current = true;
    onDone(text?.trim());
  };
  return {
    ref,
    className: `inline-editor nodrag nopan nokey ${className}`,
    spellCheck: false,
    onBlur: ({ currentTarget }) => finish(currentTarget.value),
    onDoubleClick: (event) => event.stopPropagation(),
    onKeyDown(event) {
      if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      finish(event.key === "Enter" ? ref.current?.value : undefined);
    },
  };
}

export function InlineEditor({ value, label, placeholder, className, onDone }: InlineEditorProps): ReactElement {
  const field = useInlineField<HTMLInputElement>(onDone, className);
  return <input {...field} aria-label={label} defaultValue={value} placeholder={placeholder} />;
}
