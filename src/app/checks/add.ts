import { type Check, newId } from "../../model/project.ts";
import { goTo } from "../shell/navigate.ts";
import { edit, IN_FORM, useDocument } from "../store/document.ts";
import { useResults } from "../store/results.ts";
import { useView } from "../store/view.ts";
import { isUnfinished } from "./questions.ts";
import { selectCheck, whenReady } from "./selection.ts";

/** Adds a check, and shows its answer. An unfinished one opens in its form; one that is already there is only shown. */
export function addCheck(wanted: Omit<Check, "id">, unfinished = isUnfinished(wanted)): void {
  const { kind, system, text } = wanted;
  const { checks } = useDocument.getState().project;
  const same = checks.find((check) => check.kind === kind && check.system === system && check.text === text);
  const id = same?.id ?? newId();
  if (!same) edit((draft) => draft.checks.push({ ...wanted, id }), unfinished ? IN_FORM : undefined);
  selectCheck(id);
  if (unfinished) goTo({ element: id, field: "text" });
  else if (!same)
    whenReady(() => {
      const answered = id in useResults.getState().answers;
      if (answered && useView.getState().check === id) selectCheck(id);
      return answered;
    });
}

/** Opens the form on a new check: for deadlock, unless that is asked already. */
export function composeCheck(): void {
  const { checks, systems } = useDocument.getState().project;
  const system = checks.at(-1)?.system ?? systems[0]?.name ?? "";
  const asked = checks.some((check) => check.kind === "deadlock" && check.system === system);
  const check: Check = { id: newId(), name: "", kind: asked ? "invariant" : "deadlock", system, text: "" };
  edit((draft) => draft.checks.push(check), IN_FORM);
  selectCheck(check.id);
  goTo({ element: check.id, field: "text" });
}
