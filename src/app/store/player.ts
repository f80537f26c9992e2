import { create } from "zustand";
import type { Step, Subject, Trace } from "../../checks/trace.ts";

export interface PlayerState {
  /** What the player is open on; it is closed without one. */
  subject?: Subject;
  trace?: Trace;
  /** The step on show. */
  index: number;
  /** The run is the user's own, not the one that the check found. */
  byHand: boolean;
}

export const usePlayer = create<PlayerState>(() => ({ index: 0, byHand: false }));

export const currentStep = ({ trace, index }: PlayerState): Step | undefined => trace?.steps[index];
