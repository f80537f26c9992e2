import "./palette.css";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactElement, useId, useRef, useState } from "react";
import { Button } from "../ui/Button.tsx";
import { commandTable, shortcutOf, useShortcuts } from "./command.ts";
import { arrowed, fieldProps, Options } from "./Options.tsx";
import { FIND, PALETTE, SHEET } from "./overlays.ts";
import { type Choice, type Picker, useOverlay } from "./picker.ts";

const COMMANDS = [PALETTE, FIND, SHEET];
const MOST_SHOWN = 100;

function PickerView({ picker, onChoose }: { picker: Picker; onChoose(choice: Choice): void }): ReactElement {
  const [typed, setTyped] = useState(picker.text ?? "");
  const [active, setActive] = useState(0);
  const all = picker.choices(typed);
  const options = { id: useId(), label: picker.title, choices: all.slice(0, MOST_SHOWN), active, onChoose };
  return (
    <>
      <Dialog.Title hidden>{picker.title}</Dialog.Title>
      <input
        {...fieldProps(options)}
        role="combobox"
        aria-expanded={all.length > 0}
        aria-label={picker.title}
        placeholder={picker.title}
        spellCheck={false}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setActive(0);
        }}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          setActive(arrowed(event, options) ?? active);
          if (event.key !== "Enter" || !all[active]) return;
          event.preventDefault();
          onChoose(all[active]);
        }}
      />
      <Options {...options} />
      <p role="status">
        {all.length === 0 && (picker.nothing ?? "Nothing fits.")}
        {all.length > MOST_SHOWN && `The first ${MOST_SHOWN} of ${all.length}. Type more to narrow them.`}
      </p>
    </>
  );
}

/** The keys of each heading. Commands that share a label share a line: `Alt ←` and `Alt →` give `Alt ← →`. */
function keysByHeading(): Map<string, Map<string, Set<string>>> {
  const headings = new Map<string, Map<string, Set<string>>>();
  for (const [commands, heading] of commandTable)
    for (const command of commands.filter(({ keys }) => keys)) {
      const lines = headings.get(heading) ?? new Map<string, Set<string>>();
      lines.set(command.label, new Set([...(lines.get(command.label) ?? []), ...shortcutOf(command)!.split(" ")]));
      headings.set(heading, lines);
    }
  return headings;
}

function Sheet(): ReactElement {
  return (
    <>
      <header>
        <Dialog.Title>{SHEET.label}</Dialog.Title>
        <Dialog.Close asChild>
          <Button look="quiet" className="icon" icon={X} aria-label="Close" />
        </Dialog.Close>
      </header>
      <div className="sheet-columns">
        {[...keysByHeading()].map(([heading, lines]) => (
          <section key={heading}>
            <h3>{heading}</h3>
            <dl>
              {[...lines].map(([label, keys]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {[...keys].map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </>
  );
}

/** The command palette, the search, any other picker and the shortcut sheet. */
export function Palette(): ReactElement | undefined {
  useShortcuts(COMMANDS);
  const shown = useOverlay((overlay) => overlay.shown);
  const opener = useRef<Element>(null);
  const chosen = useRef<Choice>(undefined);
  if (!shown) return undefined;
  const close = (choice?: Choice): void => {
    chosen.current = choice;
    useOverlay.setState({ shown: undefined });
  };
  return (
    <Dialog.Root open onOpenChange={() => close()}>
      <Dialog.Portal>
        <Dialog.Overlay className="palette-backdrop" />
        <Dialog.Content
          className={`menu ${shown === "shortcuts" ? "sheet" : "palette"}`}
          aria-describedby={undefined}
          onOpenAutoFocus={() => {
            opener.current = document.activeElement;
          }}
          // The choice runs last, so that a field which it opens keeps the focus.
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            (opener.current as HTMLElement).focus({ preventScroll: true });
            chosen.current?.run();
          }}
        >
          {shown === "shortcuts" ? <Sheet /> : <PickerView picker={shown} onChoose={close} />}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
