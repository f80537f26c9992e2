import { create } from "zustand";
import type { Result } from "../../checks/result.ts";
import type { Progress } from "../../engine/question.ts";
import type { Id } from "../../language/diagnostic.ts";

export interface Answer {
  result: Result;
  /** The revision of the project that it answers. At any other it is stale. */
  revision: number;
}

interface ResultsState {
  answers: Record<Id, Answer>;
  running?: { check: Id; progress?: Progress };
}

export const useResults = create<ResultsState>(() => ({ answers: {} }));
