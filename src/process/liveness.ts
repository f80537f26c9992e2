import { type Expression, type Variable, variablesIn } from "../language/expression.ts";
import { matchOf, type Process, type Statement } from "./tree.ts";

type Live = ReadonlySet<Variable>;

const known = new WeakMap<Process, Live>();

/** The first set itself, where it holds all the others. */
function union(first: Iterable<Variable>, ...others: Iterable<Variable>[]): Live {
  let whole = first instanceof Set ? (first as Set<Variable>) : new Set(first);
  for (const other of others) {
    for (const variable of other === first ? [] : other) {
      if (whole.has(variable)) continue;
      if (whole === first) whole = new Set(first);
      whole.add(variable);
    }
  }
  return whole;
}

const used = (...expressions: (Expression | undefined)[]): Variable[] =>
  expressions.flatMap((expression) => (expression ? variablesIn(expression) : []));

const without = (live: Live, bound: Variable[]): Live =>
  bound.some((variable) => live.has(variable)) ? new Set([...live].filter((each) => !bound.includes(each))) : live;

/** Turns what is live after the statements into what is live before them. */
function stepBack(statements: Statement[], live: Set<Variable>): Set<Variable> {
  for (const statement of statements.toReversed()) {
    let needed: Iterable<Variable> = [];
    if (statement.kind === "assign") {
      live.delete(statement.variable);
      needed = used(statement.value);
    } else if (statement.kind === "if") {
      needed = [...stepBack(statement.yes, new Set(live)), ...used(statement.test)];
      stepBack(statement.no, live);
    } else if (statement.what === "log") needed = used(...statement.values);
    for (const variable of needed) live.add(variable);
  }
  return live;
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
      return stepBack(process.statements, new Set(liveAt(process.next)));
    case "if":
      return union(liveAt(process.yes), liveAt(process.no), used(process.test));
    case "choose":
      return union([], ...process.options.map(liveAt));
    case "pick":
      return union(without(liveAt(process.next), [process.variable]), used(...process.values));
    case "call":
      return union(used(...process.arguments));
    case "select": {
      const inBranches = process.branches.map((branch) => {
        if (branch.kind === "send") {
          const { payload, each, body } = branch;
          return without(union(liveAt(body), used(payload, each?.count)), each ? [each.index] : []);
        }
        const bound = matchOf(branch).bindings.map(({ variable }) => variable);
        return without(union(liveAt(branch.body), used(branch.guard)), bound);
      });
      const { held = [], location } = process.configuration ?? {};
      const inInternals = (process.internals ?? []).map(({ guard, body }) => union(liveAt(body), used(guard)));
      return union(held, used(location, process.ended), ...inBranches, ...inInternals);
    }
  }
}
