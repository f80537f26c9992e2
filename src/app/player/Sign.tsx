import { CopyPlus, Hourglass, Shuffle, Timer, Unplug, Zap } from "lucide-react";
import type { ReactElement } from "react";
import type { Move } from "../../checks/trace.ts";

const MISHAPS = [
  [/lost$/, Unplug],
  [/duplicated$/, CopyPlus],
  [/crashes$/, Zap],
] as const;

/** The picture of a move that is no message. */
export function Sign({ move: { kind, label } }: { move: Move }): ReactElement | undefined {
  const mishap = kind === "mishap" && (MISHAPS.find(([ending]) => ending.test(label))?.[1] ?? Shuffle);
  const Icon = mishap || (kind === "timeout" && Timer) || (kind === "time" && Hourglass);
  return Icon ? <Icon className={`player-sign ${kind}`} aria-hidden /> : undefined;
}
