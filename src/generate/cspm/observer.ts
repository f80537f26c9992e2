import {
  type Expression,
  isLiteral,
  newVariable,
  read,
  rewrite,
  type Variable,
  variablesIn,
} from "../../language/expression.ts";
import { definedness } from "../../language/safety.ts";
import { typeOf } from "../../language/typing.ts";
import type { Component } from "../../process/system.ts";
import type { EventPattern } from "../../system/order.ts";
import { type ConditionQuestion, type OrderQuestion, soughtBy } from "../../system/question.ts";
import { type Line, line } from "../lines.ts";
import { ATOM, type Bindings, cspmExpression } from "./expression.ts";
import { applied, tuple, type Vocabulary } from "./vocabulary.ts";

/**
 * CSP sees only events, so a condition on states is checked by an observer. At any moment it may stop the charts that
 * the condition reads, all together, by a `look`. Each then tells its part, and the observer judges the whole.
 */
export interface Observer {
  look: string;
  /** The largest parts of the condition that read one chart only, each with the channel that tells its value. */
  readings: { chart: Component; part: Expression; channel: string; variable: Variable }[];
  /** Those that the look stops. A witness needs every component at rest, since none may have gone wrong on the way. */
  parties: Component[];
  /** The condition, on the readings' variables. */
  verdict: Expression;
}

const variablesOf = ({ chart }: Component): Variable[] =>
  chart ? [chart.location, ...chart.variables, ...chart.regions] : [];

export function observerFor(question: ConditionQuestion, number: number, vocabulary: Vocabulary): Observer {
  const readings: Observer["readings"] = [];
  const verdict = rewrite(soughtBy(question), (part) => {
    const used = variablesIn(part);
    const [chart, other] = question.system.components.filter((each) =>
      variablesOf(each).some((own) => used.includes(own)),
    );
    if (!chart || other) return undefined;
    const variable = newVariable("seen", part.origin, typeOf(part));
    readings.push({ chart, part, variable, channel: vocabulary.name(variable, `tell${number}`) });
    return read(variable);
  });
  const parties = question.system.components.filter(
    (each) => question.kind === "reachable" || readings.some(({ chart }) => chart === each),
  );
  return { look: vocabulary.name(question, `look${number}`), readings, parties, verdict };
}

export const eventsOf = ({ look, readings }: Observer): string[] => [look, ...readings.map(({ channel }) => channel)];

/** The observer's channels, and the observer itself as the process `name`, which goes on as `found` if it has. */
export function observerLines(
  { look, readings, verdict }: Observer,
  name: string,
  found: string,
  vocabulary: Vocabulary,
): Line[] {
  const scope = new Set<string>();
  const bindings = new Map(readings.map(({ variable }) => [variable, vocabulary.local(variable.name, scope)]));
  const asks = readings.map(({ channel, variable }) => `${channel}?${bindings.get(variable)}`);
  const judge = `${cspmExpression(verdict, bindings, vocabulary, ATOM)} & ${found}`;
  return [
    vocabulary.channel(look, []),
    ...readings.map(({ channel, variable }) => vocabulary.channel(channel, [vocabulary.setOf(variable.type)])),
    line(`${name} = ${[look, ...asks, judge].join(" -> ")}`),
  ];
}

/** The process `name(seen)`, which remembers the keys of the earlier events, and goes on as `found` at a wrong one. */
export function watcherLines(
  { kind, watched, earlier }: OrderQuestion,
  name: string,
  found: string,
  vocabulary: Vocabulary,
): string[] {
  const outer = new Set<string>();
  const seen = vocabulary.local("seen", outer);
  const clauses = [...new Set([watched.channel, earlier.channel])].map((channel) => {
    const scope = new Set(outer);
    const inputs = vocabulary.fieldsOf(channel).map(() => vocabulary.local("x", scope));
    /** What `yes` makes of the key of a message that fits the pattern, and otherwise `no`. */
    const match = (pattern: EventPattern, yes: (key: string) => string, no: string): string => {
      if (pattern.channel !== channel) return no;
      const bindings = new Map(pattern.fields.map((field, i) => [field, inputs[i]]));
      const [test, ...key] = [pattern.test, ...pattern.key].map((part) => cspmExpression(part, bindings, vocabulary));
      const then = yes(key.length > 0 ? tuple(key) : "0");
      return test === "true" ? then : `(if ${test} then ${then} else ${no})`;
    };
    const next = `${name}(${match(earlier, (key) => `union(${seen}, {${key}})`, seen)})`;
    const [known, fresh] = kind === "once" ? [found, next] : [next, found];
    const judged = match(watched, (key) => `(if member(${key}, ${seen}) then ${known} else ${fresh})`, next);
    return `${[vocabulary.name(channel), ...inputs].join("?")} -> ${judged}`;
  });
  return [`${name}(${seen}) =`, ...clauses.map((clause, i) => `  ${i > 0 ? "[] " : ""}${clause}`)];
}

export interface Answers {
  name: string;
  variables: Variable[];
  lines: Line[];
}

/** The process by which some components answer observers, and the variables that it takes; undefined if none looks. */
export function answersOf(
  components: Component[],
  wanted: string,
  observers: Observer[],
  vocabulary: Vocabulary,
): Answers | undefined {
  const own = observers
    .filter(({ parties }) => parties.some((party) => components.includes(party)))
    .map(({ look, readings }) => ({ look, readings: readings.filter(({ chart }) => components.includes(chart)) }));
  if (own.length === 0) return undefined;
  const name = vocabulary.name(components, wanted);
  const variables = [...new Set(own.flatMap(({ readings }) => readings.flatMap(({ part }) => variablesIn(part))))];
  const scope = new Set<string>();
  const bindings: Bindings = new Map(variables.map((variable) => [variable, vocabulary.local(variable.name, scope)]));
  const tell = ({ channel, part, variable }: Observer["readings"][number]): string => {
    const [value, defined] = [cspmExpression(part, bindings, vocabulary, ATOM), definedness(part)];
    if (isLiteral(defined, true)) return `${channel}!${value}`;
    // The observer will not look at a part that is undefined, so any value will do.
    return `${channel}!(if ${cspmExpression(defined, bindings, vocabulary)} then ${value} else head(seq(${vocabulary.setOf(variable.type)})))`;
  };
  const answers = own.map(({ look, readings }, i) =>
    line(`  ${i > 0 ? "[] " : ""}${[look, ...readings.map(tell), "STOP"].join(" -> ")}`),
  );
  return { name, variables, lines: [line(`${applied(name, [...bindings.values()])} =`), ...answers] };
}
