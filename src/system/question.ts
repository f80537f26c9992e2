import { type Globals, resolve } from "../language/declarations.ts";
import { Mistake, type Origin } from "../language/diagnostic.ts";
import { binary, type Expression, not, read } from "../language/expression.ts";
import { didYouMean } from "../language/names.ts";
import { parseExpression } from "../language/parse-expression.ts";
import { definedness } from "../language/safety.ts";
import { Tokens } from "../language/tokens.ts";
import { expectKind } from "../language/typing.ts";
import type { Check } from "../model/project.ts";
import type { Component, System } from "../process/system.ts";
import type { Design } from "./design.ts";

export type ConditionQuestion = Extract<Question, { condition: Expression }>;

/** A check of the project's own, with its system found and its condition read. */
export type Question = { name: string; origin: Origin; system: System } & (
  | { kind: "deadlock" }
  | { kind: "invariant" | "reachable"; condition: Expression; text: string }
  | { kind: "refinement"; specification: string }
);

export function questionOf(check: Check, name: string, { systems, globals }: Design): Question {
  const { id, kind, text } = check;
  const system = systems.get(check.system);
  if (!system) {
    const message = `There is no system ${check.system}.${didYouMean(check.system, systems.keys())}`;
    throw new Mistake("unknown-name", message, { element: id, field: "system" });
  }
  const origin = { element: id, field: "text" };
  if (kind === "deadlock") return { kind, name, origin, system };
  if (kind === "refinement") return { kind, name, origin, system, specification: text };
  if (kind !== "invariant" && kind !== "reachable")
    throw new Mistake("unsupported", "This kind of check cannot be run yet.", origin);
  return { kind, name, origin, system, text, condition: readCondition(text, origin, system, globals) };
}

/** What a search for the question looks for. A condition that cannot be worked out does not hold. */
export function soughtBy({ kind, condition }: ConditionQuestion): Expression {
  const holds = binary("&&", definedness(condition), condition);
  return kind === "invariant" ? not(holds) : holds;
}

/** A check's condition on the charts of a system. `Chart.` may be left out where only one chart has the name. */
function readCondition(text: string, source: Origin, system: System, globals: Globals): Expression {
  const tokens = new Tokens(text, source, "script");
  const written = parseExpression(tokens);
  tokens.finish(tokens.at("=") ? "“==” to compare" : "an operator");
  const charts = system.components.filter(({ chart }) => chart);

  const find = <T extends { name: string }>(
    what: string,
    owner: string | undefined,
    name: string,
    origin: Origin,
    of: (chart: Component) => T[],
  ): T => {
    const owners = charts.filter((chart) => owner === undefined || chart.name === owner);
    if (owners.length === 0 && owner !== undefined) {
      const hint = didYouMean(
        owner,
        charts.map((chart) => chart.name),
      );
      throw new Mistake("unknown-name", `${system.name} runs no chart called ${owner}.${hint}`, origin);
    }
    const having = owners.filter((chart) => of(chart).some((item) => item.name === name));
    if (having.length === 1) return of(having[0]).find((item) => item.name === name)!;
    if (having.length > 1) {
      throw new Mistake(
        "ambiguous",
        `Several charts have a ${what} ${name}. Say whose, as in ${having[0].name}.${name}.`,
        origin,
      );
    }
    const hint = didYouMean(
      name,
      owners.flatMap(of).map((item) => item.name),
    );
    throw new Mistake(
      "unknown-name",
      `${owner ? `${owner} has no` : "No chart has a"} ${what} ${name}.${hint}`,
      origin,
    );
  };
  const variable = (owner: string | undefined, name: string, origin: Origin): Expression =>
    read(
      find("variable", owner, name, origin, ({ chart }) => chart!.variables),
      origin,
    );
  const isVariable = (name: string): boolean =>
    charts.some(({ chart }) => chart!.variables.some((v) => v.name === name));

  const special = (part: Expression): Expression | undefined => {
    const { origin, operands } = part;
    if (part.kind === "in") {
      const owner = part.path.length > 1 ? part.path[0] : undefined;
      return { ...find("state", owner, part.path.at(-1)!, origin, ({ chart }) => chart!.states).active, origin };
    }
    if (part.kind === "name" && (isVariable(part.name) || !globals.constants.has(part.name))) {
      return variable(undefined, part.name, origin);
    }
    if (part.kind !== "field" || operands[0].kind !== "name") return undefined;
    const { name } = operands[0];
    const isRecord = !charts.some((chart) => chart.name === name) && (isVariable(name) || globals.constants.has(name));
    return isRecord ? undefined : variable(name, part.field, origin);
  };
  const condition = resolve(written, { globals, locals: new Map(), special });
  expectKind(condition, "bool");
  return condition;
}
