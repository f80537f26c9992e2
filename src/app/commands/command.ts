import { useEffect } from "react";

/** Something that the user can do. Keys, buttons and menus all read this one description. */
export interface Command {
  label: string;
  /** As in `Mod+Shift+z`, `Delete` or `Space`. The first is the one shown. */
  keys?: string[];
  /** Its keys work while the user types in a field, too. */
  whileTyping?: boolean;
  enabled?(): boolean;
  run(): void;
}

const MAC = /Mac|iPhone|iPad/.test(navigator.platform);

function matches(chord: string, event: KeyboardEvent): boolean {
  const parts = chord.split("+");
  const key = event.key === " " ? "Space" : event.key;
  return (
    parts.at(-1)?.toLowerCase() === key.toLowerCase() &&
    parts.includes("Mod") === (MAC ? event.metaKey : event.ctrlKey) &&
    parts.includes("Shift") === event.shiftKey &&
    parts.includes("Alt") === event.altKey
  );
}

/** Fields, editors, menus and dialogs have keys of their own. */
export const OWN_KEYS =
  "input:not([type=range]), textarea, select, [contenteditable], .nokey, [role=menu], [role=dialog]";

/** Binds the keys of `commands`, which should be a constant, while the component is mounted. */
export function useShortcuts(commands: Command[]): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || !(event.target instanceof Element)) return;
      const typing = event.target.closest(OWN_KEYS) !== null;
      const command = commands.find(
        ({ keys, whileTyping, enabled }) =>
          (whileTyping || !typing) && keys?.some((chord) => matches(chord, event)) && (enabled?.() ?? true),
      );
      if (!command) return;
      event.preventDefault();
      command.run();
    };
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, [commands]);
}

const KEY_NAMES: Record<string, string> = { Mod: MAC ? "⌘" : "Ctrl", ArrowLeft: "←", ArrowRight: "→" };

export const shortcutOf = ({ keys }: Command): string | undefined =>
  keys?.[0]
    ?.split("+")
    .map((key) => KEY_NAMES[key] ?? key[0].toUpperCase() + key.slice(1))
    .join(" ");
