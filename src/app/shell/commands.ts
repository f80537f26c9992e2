import type { Command } from "../commands/command.ts";
import { redo, undo } from "../store/document.ts";

export const UNDO: Command = { label: "Undo", keys: ["Mod+z"], run: undo };
export const REDO: Command = { label: "Redo", keys: ["Mod+Shift+z", "Mod+y"], run: redo };

export const SHORTCUTS = [UNDO, REDO];
