import { create } from "zustand";
import type { Result } from "../../checks/result.ts";
import type { Progress } from "../../engine/question.ts";
import type { Id } from "../../language/diagnostic.ts";

export interface Answer {
  result: Result;
  /** The revision of the project that it answers. At any other it is stale. */
  revision: number;
  /** It needs more than the automatic budget, so after an edit it waits for Run. */
  overran: boolean;
}

interface ResultsState {
  answers: Record<Id, Answer>;
  /** Left out for a check that answers at once, so that nothing flickers. */
  running?: { check: Id; progress?: Progress };
  /** The checks that the user asked to run in full and that have not answered yet, in order. */
  asked: Id[];
}

export const useResults = create<ResultsState>(() => ({ answers: {}, asked: [] }));
