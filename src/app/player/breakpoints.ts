import type { Trace } from "../../checks/trace.ts";
import type { Id } from "../../language/diagnostic.ts";
import type { Command } from "../commands/command.ts";
import { useDocument } from "../store/document.ts";
import { usePlayer } from "../store/player.ts";

export function toggleBreakpoint(element: Id): void {
  usePlayer.setState(({ breakpoints }) => ({
    breakpoints: breakpoints.includes(element) ? breakpoints.filter((id) => id !== element) : [...breakpoints, element],
  }));
}

export const CLEAR_BREAKPOINTS: Command = {
  label: "Clear all breakpoints",
  enabled: () => usePlayer.getState().breakpoints.length > 0,
  run: () => usePlayer.setState({ breakpoints: [] }),
};

/** The breakpoint on a transition that a step fires, or on a state that it enters, if only to pass through. */
export function breakpointAt({ steps }: Trace, index: number, breakpoints: Id[]): Id | undefined {
  if (breakpoints.length === 0) return undefined;
  const { fired = [] } = steps[index];
  const targets = useDocument
    .getState()
    .project.charts.flatMap(({ transitions }) => transitions)
    .flatMap(({ id, kind, target }) => (kind !== "internal" && fired.includes(id) ? [target] : []));
  const entered = (id: Id): boolean => steps[index].active.includes(id) && !steps[index - 1]?.active.includes(id);
  return breakpoints.find((id) => fired.includes(id) || targets.includes(id) || entered(id));
}

usePlayer.subscribe(({ playing, trace, index, breakpoints }, before) => {
  if (playing && trace && index > before.index && breakpointAt(trace, index, breakpoints))
    usePlayer.setState({ playing: undefined });
});

useDocument.subscribe(({ opening }, before) => {
  if (opening !== before.opening) CLEAR_BREAKPOINTS.run();
});
