import type { Move } from "../../checks/trace.ts";
import type { Id } from "../../language/diagnostic.ts";
import { useDocument } from "../store/document.ts";
import { usePlayer } from "../store/player.ts";
import { take } from "./actions.ts";
import { movesNow } from "./simulator.ts";

export const firedBy = ({ origins }: Move): Id[] => origins.map(({ element }) => element);

const movesOnOffer = (): Move[] | undefined => movesNow(usePlayer.getState(), useDocument.getState().revision);

export const canFire = (transition: Id): boolean => usePlayer.getState().enabled.includes(transition);

/** Takes the move that fires a transition. Where several do, the player offers just those. */
export function fire(transition: Id): boolean {
  if (!canFire(transition)) return false;
  const moves = movesOnOffer()?.filter((move) => firedBy(move).includes(transition)) ?? [];
  if (moves.length === 1) take(moves[0]);
  else usePlayer.setState({ picked: transition });
  return true;
}

function showEnabled(): void {
  const { byHand, enabled } = usePlayer.getState();
  const now = byHand ? [...new Set(movesOnOffer()?.flatMap(firedBy))] : [];
  if (now.join() !== enabled.join()) usePlayer.setState({ enabled: now });
}

usePlayer.subscribe(({ trace, index, picked }, before) => {
  if (picked && (trace !== before.trace || index !== before.index)) usePlayer.setState({ picked: undefined });
  showEnabled();
});
useDocument.subscribe(showEnabled);
