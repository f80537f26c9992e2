import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/form.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { startRunner } from "./checks/runner.ts";
import { startTranslator } from "./checks/translator.ts";
import { startAutosave } from "./share/autosave.ts";
import { openAtStart } from "./share/opening.ts";
import { onPaste } from "./share/paste.ts";
import { App } from "./shell/App.tsx";
import { usePreferences } from "./store/preferences.ts";

// This subscribes before the editor does, which reads the theme's colours off the page.
const applyTheme = (): void => document.documentElement.setAttribute("data-theme", usePreferences.getState().theme);
usePreferences.subscribe(applyTheme);
applyTheme();

startTranslator();
startRunner();
startAutosave();
window.addEventListener("paste", onPaste);
void openAtStart();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
