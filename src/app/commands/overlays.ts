import { Keyboard, Search, SquareChevronRight } from "lucide-react";
import { type Command, commandTable, isEnabled, shortcutOf } from "./command.ts";
import { findables } from "./find.ts";
import { choose, useOverlay } from "./picker.ts";

function openPalette(): void {
  const choices = [...commandTable].flatMap(([commands, group]) =>
    commands
      .filter((command) => command !== PALETTE && !command.keysOnly && isEnabled(command))
      .map((command) => ({ ...command, group, shortcut: shortcutOf(command), checked: command.checked?.() })),
  );
  choose("Run a command", choices);
}

export const PALETTE: Command = {
  label: "All commands…",
  icon: SquareChevronRight,
  keys: ["Mod+k", "Mod+/", "Mod+Shift+p"],
  run: openPalette,
};

export const FIND: Command = {
  label: "Find…",
  icon: Search,
  keys: ["Mod+f"],
  run: () => choose("Find a state, an event, a label or a variable", findables()),
};

export const SHEET: Command = {
  label: "Keyboard shortcuts",
  icon: Keyboard,
  keys: ["?"],
  run: () => useOverlay.setState({ shown: "shortcuts" }),
};
