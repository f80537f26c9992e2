import { lazy } from "react";

/** Monaco is most of the app's code, so it loads after the first view is drawn. */
export const CodeEditor = lazy(async () => ({ default: (await import("./CodeEditor.tsx")).CodeEditor }));
