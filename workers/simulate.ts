import { expose } from "comlink";
import { type Analysis, analyse } from "../src/checks/analysis.ts";
import { simulate } from "../src/checks/simulate.ts";
import type { Simulation, Subject } from "../src/checks/trace.ts";
import type { Project } from "../src/model/project.ts";

export interface RunRequest {
  project: Project;
  revision: number;
  subject: Subject;
  keys: string[];
}

let latest: { revision: number; analysis: Analysis } | undefined;

function replay({ project, revision, subject, keys }: RunRequest): Simulation {
  if (latest?.revision !== revision) latest = { revision, analysis: analyse(project) };
  return simulate(latest.analysis, subject, keys);
}

/** As `replay`, less the trace, which is slow to send when it is long. */
function lookAhead(request: RunRequest): Omit<Simulation, "trace"> {
  const { moves, starts, problem } = replay(request);
  return { moves, starts, problem };
}

const api = { replay, lookAhead };

export type SimulateApi = typeof api;

expose(api);
