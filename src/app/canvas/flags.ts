import type { FocusEvent } from "react";
import { type Diagnostic, type Id, isError } from "../../language/diagnostic.ts";
import type { PlayerState } from "../store/player.ts";
import { select, useView } from "../store/view.ts";
import { revealElements } from "./camera.ts";

/** The value of a data attribute that is present only when something holds. */
export const flag = (holds: boolean | undefined): true | undefined => holds || undefined;

export const severityOf = (diagnostics: Diagnostic[]): Diagnostic["severity"] | undefined =>
  (diagnostics.find(isError) ?? diagnostics.at(0))?.severity;

export const useSelected = (id: Id): boolean => useView(({ selection }) => selection.includes(id));

/** The chart takes no part in the run on show. */
export const isDimmed = ({ trace }: PlayerState, chart: Id): boolean =>
  trace !== undefined && !trace.lifelines.some(({ element }) => element === chart);

let lastFocused: Id | undefined;

/** The props that let Tab reach an element, and select it. Focus that comes back from a dialog selects nothing. */
export const reachable = (id: Id): { tabIndex: 0; onFocus(event: FocusEvent): void } => ({
  tabIndex: 0,
  onFocus({ target, currentTarget, relatedTarget }) {
    if (target !== currentTarget) return;
    const returning = relatedTarget === null && lastFocused === id;
    lastFocused = id;
    if (returning || !target.matches(":focus-visible")) return;
    select([id]);
    revealElements([id]);
  },
});
