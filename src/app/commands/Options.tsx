import { Check } from "lucide-react";
import type { ComponentProps, KeyboardEvent, ReactElement } from "react";
import type { Choice } from "./picker.ts";

interface OptionsProps {
  id: string;
  label: string;
  choices: Choice[];
  /** The index of the highlighted choice, or -1. */
  active: number;
  onChoose(choice: Choice): void;
  /** A list that scrolls must be focusable, unless its field is a combobox. */
  tabIndex?: 0;
}

/** The props that tie a field to its list. The focus stays in the field. */
export const fieldProps = ({
  id,
  choices,
  active,
}: OptionsProps): ComponentProps<"input"> & ComponentProps<"textarea"> => ({
  "aria-autocomplete": "list",
  "aria-controls": choices.length > 0 ? id : undefined,
  "aria-activedescendant": choices[active] && `${id}-${active}`,
});

/** The choice that an arrow key goes to; nothing for another key. */
export function arrowed(event: KeyboardEvent, { choices: { length }, active }: OptionsProps): number | undefined {
  if (length === 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return undefined;
  event.preventDefault();
  return event.key === "ArrowDown" ? (active + 1) % length : (active < 1 ? length : active) - 1;
}

const keepInView = (option: HTMLElement | null): void => void option?.scrollIntoView({ block: "nearest" });

export function Options({ id, label, choices, active, onChoose, tabIndex }: OptionsProps): ReactElement | undefined {
  if (choices.length === 0) return undefined;
  return (
    <div
      id={id}
      className="options"
      role="listbox"
      tabIndex={tabIndex}
      aria-label={label}
      onMouseDown={(event) => event.preventDefault()}
    >
      {choices.map((choice, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the field has the keys
        <div
          key={index}
          id={`${id}-${index}`}
          ref={index === active ? keepInView : undefined}
          className="menu-item"
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onClick={() => onChoose(choice)}
        >
          {choice.icon ? <choice.icon aria-hidden /> : <i />}
          <span>{choice.label}</span> {choice.detail && <small>{choice.detail}</small>}
          <kbd>{choice.checked ? <Check aria-label="on" /> : choice.shortcut}</kbd>
        </div>
      ))}
    </div>
  );
}
