import { runInFull } from "../checks/runner.ts";
import type { Command } from "../commands/command.ts";
import { downloadProject } from "../share/export.ts";
import { chooseFile } from "../share/opening.ts";
import { redo, undo } from "../store/document.ts";
import { usePreferences } from "../store/preferences.ts";
import { useTranslation } from "../store/translation.ts";

export const UNDO: Command = { label: "Undo", keys: ["Mod+z"], run: undo };
export const REDO: Command = { label: "Redo", keys: ["Mod+Shift+z", "Mod+y"], run: redo };
export const OPEN: Command = { label: "Open file…", keys: ["Mod+o"], whileTyping: true, run: chooseFile };
export const DOWNLOAD: Command = {
  label: "Download .ctrace",
  keys: ["Mod+s"],
  whileTyping: true,
  run: downloadProject,
};

export const CHECK_ALL: Command = {
  label: "Check all",
  keys: ["Mod+Enter"],
  run: () => runInFull(useTranslation.getState().checks.map(({ id }) => id)),
};

export const TOGGLE_CODE: Command = {
  label: "Show or hide the text pane",
  keys: ["Mod+\\"],
  whileTyping: true,
  run: () => usePreferences.setState(({ codeShown }) => ({ codeShown: !codeShown })),
};

export const SHORTCUTS = [UNDO, REDO, OPEN, DOWNLOAD, CHECK_ALL, TOGGLE_CODE];
