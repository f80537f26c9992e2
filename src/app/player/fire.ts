import type { Move, Step } from "../../checks/trace.ts";
import type { Id } from "../../language/diagnostic.ts";
import { useDocument } from "../store/document.ts";
import { currentStep, usePlayer } from "../store/player.ts";
import { take } from "./actions.ts";
import { movesNow } from "./simulator.ts";

export type Timer = NonNullable<Step["timers"]>[number];

const movesOnOffer = (): Move[] => movesNow(usePlayer.getState(), useDocument.getState().revision) ?? [];

function timeoutOf({ lifeline, name, origin }: Timer): Move | undefined {
  const timeouts = movesOnOffer().filter(
    ({ kind, from, label }) => kind === "timeout" && from === lifeline && label === name,
  );
  return timeouts.find(({ fired }) => fired?.includes(origin.element)) ?? timeouts[0];
}

const waitFor = ({ left }: Timer): Move | undefined =>
  movesOnOffer().find(({ kind, label }) => kind === "time" && label.startsWith(`${left} `));

/** It has run out, or nothing has to happen before it does. */
export const isNext = (timer: Timer): boolean => (waitFor(timer) ?? timeoutOf(timer)) !== undefined;

/** Lets the timer's time pass, and takes its timeout. */
export async function fireTimer(timer: Timer): Promise<void> {
  const wait = waitFor(timer);
  if (wait) await take(wait);
  const timeout = timeoutOf(timer);
  if (timeout) await take(timeout);
}

/** The `after` transitions that only time keeps from firing. A delayed event has its sender as its origin. */
const timersAhead = (): Timer[] =>
  currentStep(usePlayer.getState())?.timers?.filter((timer) => timer.name.startsWith("after ") && waitFor(timer)) ?? [];

export const canFire = (transition: Id): boolean => usePlayer.getState().enabled.includes(transition);

/** Takes the move that fires a transition. Where several do, the player offers just those. */
export function fire(transition: Id): boolean {
  if (!canFire(transition)) return false;
  usePlayer.setState({ playing: undefined });
  const moves = movesOnOffer().filter(({ fired }) => fired?.includes(transition));
  if (moves.length === 0) void fireTimer(timersAhead().find(({ origin }) => origin.element === transition)!);
  else if (moves.length === 1) void take(moves[0]);
  else usePlayer.setState({ picked: transition });
  return true;
}

function showEnabled(): void {
  const { byHand, enabled } = usePlayer.getState();
  const ids = (): Id[] => [
    ...movesOnOffer().flatMap(({ fired }) => fired ?? []),
    ...timersAhead().map(({ origin }) => origin.element),
  ];
  const now = byHand ? [...new Set(ids())] : [];
  if (now.join() !== enabled.join()) usePlayer.setState({ enabled: now });
}

usePlayer.subscribe(({ trace, index, picked }, before) => {
  if (picked && (trace !== before.trace || index !== before.index)) usePlayer.setState({ picked: undefined });
  showEnabled();
});

useDocument.subscribe(({ revision }, before) => revision !== before.revision && showEnabled());
