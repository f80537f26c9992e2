import { create } from "zustand";
import type { Span } from "../../language/diagnostic.ts";
import { type Parsed, parseProject } from "../../model/file/parse.ts";
import { editTo, typingIn, undo, useDocument } from "./document.ts";
import { notify } from "./notices.ts";

const READ_DELAY_MS = 200;

/** Text typed in the Source tab that the project has not taken: it is not read yet, or it has errors. */
export interface Draft {
  text: string;
  /** The project has been edited elsewhere since the draft began. */
  overtaken: boolean;
}

interface SourceState {
  draft?: Draft;
  /** The last text that was read. It stays as it was typed until the project is edited elsewhere. */
  reading?: Parsed & { text: string };
  /** Where the user asked to go. Each request is a new object. */
  caret?: Span;
}

export const useSource = create<SourceState>(() => ({}));

let timer: ReturnType<typeof setTimeout> | undefined;

function read(): void {
  const { draft } = useSource.getState();
  if (!draft) return;
  const reading = { ...parseProject(draft.text, useDocument.getState().project), text: draft.text };
  if (reading.project) editTo(reading.project, typingIn("source"));
  useSource.setState({ reading, draft: reading.project ? undefined : draft });
  if (reading.project && draft.overtaken)
    notify({ message: "The text replaced the changes made since its error.", action: { label: "Undo", run: undo } });
}

export function typeSource(text: string): void {
  useSource.setState(({ draft }) => ({ draft: { text, overtaken: draft?.overtaken ?? false } }));
  clearTimeout(timer);
  timer = setTimeout(read, READ_DELAY_MS);
}

/** Starts again from a saved draft, or from the project's own text. */
export function resetSource(draft?: Draft): void {
  useSource.setState({ draft }, true);
  read();
}

/** Goes back to the project's own text. The draft can be had again for as long as the notice stays. */
export function discardDraft(): void {
  const { text, overtaken } = useSource.getState().draft!;
  const { edits } = useDocument.getState();
  resetSource();
  const run = (): void => resetSource({ text, overtaken: overtaken || edits !== useDocument.getState().edits });
  notify({ severity: "warning", message: "The Source text was discarded.", action: { label: "Bring it back", run } });
}

/** The reading of a draft that does not parse. */
export const brokenReading = ({ reading }: SourceState): SourceState["reading"] =>
  reading?.project ? undefined : reading;

export const useDrafting = (): boolean => useSource((source) => brokenReading(source) !== undefined);

useDocument.subscribe(({ edits }, before) => {
  if (edits === before.edits) return;
  const { draft, reading } = useSource.getState();
  if (reading?.project) useSource.setState({ reading: undefined });
  if (draft && !draft.overtaken) useSource.setState({ draft: { ...draft, overtaken: true } });
});
