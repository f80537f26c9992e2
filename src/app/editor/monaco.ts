import "monaco-editor/features/bracketMatching/register.js";
import "monaco-editor/features/codicon/register.js";
import "monaco-editor/features/comment/register.js";
import "monaco-editor/features/find/register.js";
import "monaco-editor/features/hover/register.js";
import "monaco-editor/features/linesOperations/register.js";
import "monaco-editor/features/readOnlyMessage/register.js";
import "monaco-editor/features/toggleTabFocusMode/register.js";
import "monaco-editor/features/wordOperations/register.js";
import { editor, languages } from "monaco-editor/editor/editor.api.js";
import EditorWorker from "monaco-editor/editor/editor.worker.js?worker";
import { usePreferences } from "../store/preferences.ts";
import { configurationOf, GRAMMARS, tokenizerOf } from "./grammars.ts";

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

for (const [id, grammar] of Object.entries(GRAMMARS)) {
  languages.register({ id });
  languages.setMonarchTokensProvider(id, tokenizerOf(grammar));
  languages.setLanguageConfiguration(id, configurationOf(grammar));
}

/** Monaco takes only hexadecimal colours, so the browser is asked what a theme variable stands for now. */
function colourOf(variable: string): string {
  const probe = document.body.appendChild(document.createElement("i"));
  probe.style.color = `var(--${variable})`;
  const [red, green, blue] = getComputedStyle(probe).color.match(/\d+/g)!.map(Number);
  probe.remove();
  return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`;
}

const TOKENS = { "": "ink", keyword: "accent", comment: "ink-faint", literal: "literal", operator: "ink-soft" };
const PARTS = {
  "editor.background": "surface",
  "editor.foreground": "ink",
  "editorLineNumber.foreground": "ink-faint",
  "editorLineNumber.activeForeground": "ink",
  "editorLineNumber.dimmedForeground": "ink-faint",
  "editorError.foreground": "fail",
  "editorWarning.foreground": "warn",
  "editorWidget.background": "surface-raised",
  "editorWidget.border": "line",
  "editorHoverWidget.border": "line",
  focusBorder: "accent",
};

const darkSystem = matchMedia("(prefers-color-scheme: dark)");

function followTheme(): void {
  const { theme } = usePreferences.getState();
  editor.defineTheme("countertrace", {
    base: theme === "dark" || (theme === "system" && darkSystem.matches) ? "vs-dark" : "vs",
    inherit: false,
    rules: Object.entries(TOKENS).map(([token, variable]) => ({ token, foreground: colourOf(variable) })),
    colors: Object.fromEntries(Object.entries(PARTS).map(([part, variable]) => [part, colourOf(variable)])),
  });
  editor.setTheme("countertrace");
}

followTheme();
darkSystem.addEventListener("change", followTheme);
usePreferences.subscribe(({ theme }, before) => theme !== before.theme && followTheme());
document.fonts.addEventListener("loadingdone", () => editor.remeasureFonts());

export function createEditor(
  host: HTMLElement,
  options: editor.IStandaloneEditorConstructionOptions,
): editor.IStandaloneCodeEditor {
  const created = editor.create(host, {
    automaticLayout: true,
    fontFamily: getComputedStyle(host).getPropertyValue("--mono"),
    fontSize: 12,
    lineHeight: 19,
    tabSize: 2,
    detectIndentation: false,
    wordWrap: "on",
    wrappingIndent: "indent",
    minimap: { enabled: false },
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 10,
    folding: false,
    guides: { indentation: false },
    renderLineHighlight: "none",
    renderValidationDecorations: "on",
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    scrollBeyondLastLine: false,
    scrollbar: { verticalScrollbarSize: 8, useShadows: false },
    padding: { top: 8, bottom: 8 },
    fixedOverflowWidgets: true,
    readOnlyMessage: { value: "This text is generated. Change the drawing or the Source tab." },
    ...options,
  });
  created.getModel()!.setEOL(editor.EndOfLineSequence.LF);
  return created;
}
