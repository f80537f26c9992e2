import { type Expression, type Variable, variablesIn } from "../language/expression.ts";
import { matchOf, type Process, type Statement } from "./tree.ts";

type Live = ReadonlySet<Variable>;

const known = new WeakMap<Process, Live>();

const union = (...sets: Iterable<Variable>[]): Set<Variable> => new Set(sets.flatMap((set) => [...set]));

const used = (...expressions: (Expression | undefined)[]): Variable[] =>
  expressions.flatMap((expression) => (expression ? variablesIn(expression) : []));

const without = (live: Iterable<Variable>, bound: Variable[]): Variable[] =>
  [...live].filter((variable) => !bound.includes(variable));

function liveBefore(statements: Statement[], after: Live): Live {
  return statements.reduceRight((live, statement) => {
    if (statement.kind === "mark") return statement.what === "log" ? union(used(...statement.values), live) : live;
    if (statement.kind === "assign") return union(used(statement.value), without(live, [statement.variable]));
    return union(used(statement.test), liveBefore(statement.yes, live), liveBefore(statement.no, live));
  }, after);
}

/** The variables whose values a process still needs. At a `select` they are its part of the system's state. */
export function liveAt(process: Process): Live {
  const live = known.get(process) ?? compute(process);
  known.set(process, live);
  return live;
}

function compute(process: Process): Live {
  switch (process.kind) {
    case "do":
      return liveBefore(process.statements, liveAt(process.next));
    case "if":
      return union(used(process.test), liveAt(process.yes), liveAt(process.no));
    case "choose":
      return union(...process.options.map(liveAt));
    case "pick":
      return union(process.values.flatMap(variablesIn), without(liveAt(process.next), [process.variable]));
    case "call":
      return union(used(...process.arguments));
    case "select": {
      const inBranches = process.branches.map((branch) => {
        if (branch.kind === "send") {
          const { payload, each, body } = branch;
          return without(union(used(payload, each?.count), liveAt(body)), each ? [each.index] : []);
        }
        const bound = matchOf(branch).bindings.map(({ variable }) => variable);
        return without(union(used(branch.guard), liveAt(branch.body)), bound);
      });
      const { held = [], location } = process.configuration ?? {};
      const inInternals = (process.internals ?? []).map(({ guard, body }) => union(used(guard), liveAt(body)));
      return union(held, used(location, process.ended), ...inBranches, ...inInternals);
    }
  }
}
