import { produce } from "immer";
import type { ChannelSummary } from "../../checks/translation.ts";
import { freshName } from "../../language/names.ts";
import { renameChart } from "../../model/edits/charts.ts";
import { namesOf } from "../../model/edits/tree.ts";
import type { Project } from "../../model/project.ts";
import { OWN_KEYS } from "../commands/command.ts";
import { channelLine } from "../shell/channel-declaration.ts";
import { goTo } from "../shell/navigate.ts";
import { modelsOf, newCheck } from "../shell/project-edits.ts";
import { edit, useDocument } from "../store/document.ts";
import { notify } from "../store/notices.ts";
import { useTranslation } from "../store/translation.ts";
import { importing } from "./importer.ts";
import { read } from "./opening.ts";

/**
 * Adds the charts of `other` under free names, with the declarations that they bring. The environment is not given a
 * message that the project already sends or declares as an input.
 */
function addCharts(draft: Project, other: Project, channels: ChannelSummary[]): void {
  const taken = namesOf(modelsOf(draft));
  const { charts, declarations, layout } = produce(other, (renamed) => {
    for (const { id, name } of other.charts)
      if (taken.has(name)) renameChart(renamed, id, freshName(name, new Set([...taken, ...namesOf(renamed.charts)])));
  });
  const supplied = new Set(
    channels.filter(({ input, senders }) => input || senders.length > 0).map(({ name }) => name),
  );
  const written = new Set(draft.declarations.map(({ text }) => text));
  const needless = (text: string): boolean => {
    const line = channelLine(text);
    return written.has(text) || (line?.input === true && line.names.every((name) => supplied.has(name)));
  };
  draft.declarations.push(...declarations.filter(({ text }) => !needless(text)));
  draft.charts.push(...charts);
  Object.assign(draft.layout.positions, layout.positions);
  Object.assign(draft.layout.bends, layout.bends);
  if (layout.folded) draft.layout.folded = { ...draft.layout.folded, ...layout.folded };
  // The canvas puts them beside the others.
  for (const { id } of charts) delete draft.layout.positions[id];
  if (draft.checks.length === 0) draft.checks.push(newCheck());
}

/** Takes a paste that no field and no canvas wanted. */
export function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain");
  const typing = event.target instanceof Element && event.target.closest(OWN_KEYS);
  if (!event.defaultPrevented && !typing && text?.trim()) void openPastedText(text);
}

/** Adds the charts of a text in any format to the project, as one undo step. */
export async function openPastedText(text: string): Promise<void> {
  const { opening } = useDocument.getState();
  const { project } = await read("The pasted text", () => importing((api) => api.openPasted(text)));
  if (!project || opening !== useDocument.getState().opening) return;
  if (project.charts.length === 0) return notify({ message: "The pasted text holds no chart." });
  edit((draft) => addCharts(draft, project, useTranslation.getState().channels));
  goTo({ element: project.charts[0].id });
  if (project.scenarios.length + project.texts.length + project.systems.length + project.checks.length > 0)
    notify({ message: "Only its charts were added. Open it as a file to have the rest." });
}
