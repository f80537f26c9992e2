import { attempt, type Diagnostic, isError } from "../language/diagnostic.ts";
import type { Analysis } from "./analysis.ts";
import { ScriptWalker } from "./script-walker.ts";
import { SystemWalker } from "./system-walker.ts";
import type { Simulation, Subject } from "./trace.ts";
import { type Option, traceOf, type Walker } from "./walker.ts";

const impossible = (problem: string): Simulation => ({
  trace: { lifelines: [], steps: [] },
  moves: [],
  starts: [],
  problem,
});

/** Follows a run by the keys of its moves, the start included, as far as the model allows. */
export function simulate({ design, tasks, script }: Analysis, subject: Subject, keys: string[]): Simulation {
  const mistakes: Diagnostic[] = [];
  const simulation = attempt(mistakes, () => {
    if ("system" in subject) {
      const system =
        design.systems.get(subject.system) ?? (subject.system ? undefined : [...design.systems.values()][0]);
      if (system) return follow(new SystemWalker(system), keys);
      return impossible(design.diagnostics.find(isError)?.message ?? `There is no system ${subject.system}.`);
    }
    const task = tasks.get(subject.check);
    if (!task) return impossible("This check is no longer in the project.");
    if (task.kind === "blocked") return impossible(task.by.message);
    if (task.kind === "question") return follow(new SystemWalker(task.question.system), keys);
    const { implementation } = task.assertion;
    return follow(new ScriptWalker(script, implementation.evaluate(), implementation.text), keys);
  });
  return simulation ?? impossible(mistakes[0].message);
}

function follow<State>(walker: Walker<State>, keys: string[]): Simulation {
  const starts = walker.starts();
  const run = [starts.find(({ move }) => move.key === keys[0]) ?? starts[0]];
  const after = ({ move, state }: Option<State>): Option<State>[] => (move.fault ? [] : walker.next(state));
  let options = after(run[0]);
  let problem = keys.length > 0 && keys[0] !== run[0].move.key ? "The run can no longer start as it did." : undefined;
  for (const key of problem ? [] : keys.slice(1)) {
    const option = options.find(({ move }) => move.key === key);
    if (!option) {
      problem = `Step ${run.length} (${key}) can no longer happen.`;
      break;
    }
    run.push(option);
    options = after(option);
  }
  const movesOf = (some: Option<State>[]): Simulation["moves"] => some.map(({ move }) => move);
  return {
    trace: traceOf(walker, run),
    moves: movesOf(options),
    starts: starts.length > 1 ? movesOf(starts) : [],
    problem,
  };
}
