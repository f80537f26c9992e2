import {
  all,
  any,
  binary,
  type Expression,
  firstCase,
  literal,
  newVariable,
  not,
  read,
  type Variable,
} from "../language/expression.ts";
import { type Assign, assign } from "../process/tree.ts";
import { type Effect, expandEffects, flatten, when } from "./effect.ts";
import { type Candidate, domainOf, fireTogether } from "./microstep.ts";
import { ancestry, type Cause, contains, type StateNode } from "./structure.ts";

const alike = (a: Cause, b: Cause): boolean =>
  a.kind === "events" && b.kind === "events" ? String(a.descriptors) === String(b.descriptors) : a.kind === b.kind;

/**
 * Of enabled transitions that would leave a common state, the one of higher scope wins, and one of equal scope is a free
 * choice. An internal transition runs unless its state is left.
 */
export function statemateStep(given: Candidate[], location: StateNode): Effect[] {
  const { origin } = location;
  const candidates = given.map(({ edge, enabled }, i) => {
    const earlier = edge.otherwise
      ? given
          .slice(0, i)
          .filter((other) => other.edge.source === edge.source && alike(other.edge.trigger, edge.trigger))
      : [];
    return { edge, enabled: all([...earlier.map((other) => not(other.enabled)), enabled], origin) };
  });
  const selection: Effect[] = [];
  const flag = (name: string, value: Expression): Expression => {
    const variable = newVariable(name, origin);
    selection.push(assign(variable, value));
    return read(variable);
  };
  const fires = new Map<Candidate, Expression>();
  const acting = new Map<StateNode, Expression>();
  const undisturbed = (state: StateNode): Expression[] =>
    [...acting].flatMap(([scope, acts]) => (contains(scope, state.parent) ? [not(acts)] : []));
  const scopes = [...new Set(candidates.flatMap(({ edge }) => domainOf(edge) ?? []))];
  for (const scope of scopes.toSorted((a, b) => ancestry(a).length - ancestry(b).length)) {
    const tied = candidates.filter(({ edge }) => domainOf(edge) === scope);
    const ready = tied.map(({ edge, enabled }) =>
      flag(`from ${edge.source.name}`, all([...undisturbed(scope), enabled], origin)),
    );
    acting.set(scope, any(ready, origin));
    if (tied.length === 1) {
      fires.set(tied[0], ready[0]);
      continue;
    }
    const winner = { ...newVariable("winner", origin), purpose: "the transition that wins a tie" };
    const names = tied.map(({ edge }, i) =>
      literal(`${edge.source.name} to ${edge.targets[0].name} (${i + 1})`, origin),
    );
    const first = flag(
      "first",
      firstCase(
        ready.map((test, i) => [test, names[i]]),
        literal("none", origin),
      ),
    );
    selection.push({
      kind: "pick",
      variable: winner,
      values: ready.map((test, i) => firstCase([[test, names[i]]], first)),
    });
    for (const [i, candidate] of tied.entries()) fires.set(candidate, binary("==", read(winner), names[i]));
  }
  const firing = candidates.map((candidate) => {
    const { edge, enabled } = candidate;
    return {
      edge,
      enabled:
        fires.get(candidate) ?? flag(`in ${edge.source.name}`, all([...undisturbed(edge.source), enabled], origin)),
    };
  });
  return [...selection, ...fireTogether(firing, location)];
}

/**
 * Lets every read see the values from before the step. Two writes of one of `variables` are a race, which either may
 * win; of two writes of one of `flags`, the later does.
 */
export function deferWrites(effects: Effect[], variables: Variable[], flags: Variable[]): Effect[] {
  const writes = flatten(effects).filter((effect) => effect.kind === "assign");
  const [before, after]: Effect[][] = [[], []];
  const pending = new Map<Variable, { next: Variable; wrote?: Variable }[]>();
  for (const variable of [...variables, ...flags]) {
    const own = writes.filter((write) => write.variable === variable);
    if (own.length === 0) continue;
    const { name, origin } = variable;
    const next = (): Variable => {
      const copy = { ...newVariable(`next ${name}`, origin), purpose: name };
      before.push(assign(copy, read(variable)));
      return copy;
    };
    if (own.length === 1 || flags.includes(variable)) {
      const only = next();
      pending.set(
        variable,
        own.map(() => ({ next: only })),
      );
      after.push(assign(variable, read(only, own[0].value.origin)));
      continue;
    }
    const sites = own.map(({ value }) => ({
      next: next(),
      wrote: newVariable(`wrote ${name}`, origin),
      origin: value.origin,
    }));
    pending.set(variable, [...sites]);
    before.push(...sites.map(({ wrote }) => assign(wrote, literal(false, origin))));
    const [some, written, winner] = [
      newVariable(`some ${name}`, origin),
      newVariable(`written ${name}`, origin),
      newVariable(name, origin),
    ];
    after.push(
      assign(some, read(variable)),
      assign(written, literal(false, origin)),
      ...sites.flatMap(({ wrote, next, origin }) =>
        when(read(wrote), [
          ...when(read(written), [{ kind: "mark", what: "race", variable, origin }]),
          assign(some, read(next)),
          assign(written, literal(true, origin)),
        ]),
      ),
      {
        kind: "pick",
        variable: winner,
        values: sites.map(({ wrote, next }) => firstCase([[read(wrote), read(next)]], read(some))),
      },
      assign(variable, read(winner, sites[0].origin)),
    );
  }
  const deferred = expandEffects(effects, (effect): Effect[] => {
    const site = effect.kind === "assign" && pending.get(effect.variable)?.shift();
    if (!site) return [effect];
    const { value } = effect as Assign;
    return [assign(site.next, value), ...(site.wrote ? [assign(site.wrote, literal(true, value.origin))] : [])];
  });
  return [...before, ...deferred, ...after];
}
