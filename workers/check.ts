import { expose } from "comlink";
import { type Analysis, analyse } from "../src/checks/analysis.ts";
import type { Result } from "../src/checks/result.ts";
import { runCheck } from "../src/checks/run.ts";
import type { Limits, Progress } from "../src/engine/question.ts";
import type { Id } from "../src/language/diagnostic.ts";
import type { Project } from "../src/model/project.ts";

let loaded: { revision: number; analysis: Analysis } | undefined;

const api = {
  load(project: Project, revision: number): void {
    if (loaded?.revision !== revision) loaded = { revision, analysis: analyse(project) };
  },
  run: (check: Id, limits: Limits, onProgress: (progress: Progress) => void): Result =>
    runCheck(loaded!.analysis, check, limits, onProgress),
};

export type CheckApi = typeof api;

expose(api);
