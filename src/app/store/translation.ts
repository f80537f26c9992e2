import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Translation } from "../../checks/translation.ts";
import type { Diagnostic, Id } from "../../language/diagnostic.ts";

interface TranslationState extends Translation {
  /** The revision of the project that was translated. */
  revision: number;
  /** The previews are those of an earlier revision, because this one has errors. */
  previewsStale: boolean;
}

export const useTranslation = create<TranslationState>(() => ({
  revision: -1,
  previewsStale: false,
  diagnostics: [],
  checks: [],
  channels: [],
  runnables: [],
}));

export const useDiagnostics = (element: Id): Diagnostic[] =>
  useTranslation(useShallow(({ diagnostics }) => diagnostics.filter(({ origin }) => origin.element === element)));
