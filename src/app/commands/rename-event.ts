import { modelsWithWord, renameEvent } from "../../model/edits/events.ts";
import { edit, useDocument } from "../store/document.ts";
import { notify } from "../store/notices.ts";
import { ask } from "./picker.ts";

/** Renames an event everywhere, and says where that could not be done. */
function rename(from: string, wanted: string): void {
  let to = wanted;
  edit((draft) => {
    to = renameEvent(draft, from, wanted);
  });
  const models = modelsWithWord(useDocument.getState().project, from);
  if (to !== wanted) notify({ message: `There is already an event ${wanted}, so ${from} is now ${to}.` });
  if (models.length > 0)
    notify({
      severity: "warning",
      message: `${from} is still written in ${models.join(", ")}.`,
      detail: `Renaming leaves kiltera and CSPm as they are. Change it to ${to} there too.`,
    });
}

export const askEventName = (from: string): void =>
  ask({
    title: `A new name for ${from}`,
    text: from,
    nothing: "Type its new name.",
    choices(typed) {
      const wanted = typed.trim();
      return wanted && wanted !== from
        ? [{ label: `Rename ${from} to ${wanted}`, run: () => rename(from, wanted) }]
        : [];
    },
  });
