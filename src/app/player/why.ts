import type { Id } from "../../language/diagnostic.ts";
import { usePlayer } from "../store/player.ts";

/** Has the open player say, at each step, why a transition fired or not. */
export const askWhy = (transition: Id): void => usePlayer.setState({ why: transition });
