import type { Origin } from "../language/diagnostic.ts";
import type { Component } from "../process/system.ts";
import type { Branch, Internal, Process, Statement } from "../process/tree.ts";

/** The origins of the line that prints a part of the process tree. */
export type Cite = (part: Process | Statement | Branch | Internal) => Origin[];

const firedIn = (statements: Statement[]): Origin[] =>
  statements.flatMap((statement) => {
    if (statement.kind === "if") return firedIn([...statement.yes, ...statement.no]);
    return statement.kind === "mark" && statement.what === "fired" ? [statement.origin] : [];
  });

/** The transitions that a process can fire first. */
function firstFired(process: Process): Origin[] {
  if (process.kind === "if") return [...firstFired(process.yes), ...firstFired(process.no)];
  if (process.kind === "choose") return process.options.flatMap(firstFired);
  if (process.kind !== "do") return [];
  const fired = firedIn(process.statements);
  return fired.length > 0 ? fired : firstFired(process.next);
}

const orElse = (origins: Origin[], otherwise: Origin[]): Origin[] => (origins.length > 0 ? origins : otherwise);

/** In a chart, a line belongs to the transition that it is part of, or else to its state. */
function citeChart({ start, definitions, origin }: Component): Cite {
  const cited = new Map<Parameters<Cite>[0], Origin[]>();
  const visitAll = (statements: Statement[], context: Origin[]): void => {
    for (const statement of statements) {
      const origins = orElse(firedIn([statement]), context);
      cited.set(statement, origins);
      if (statement.kind === "if") visitAll([...statement.yes, ...statement.no], origins);
    }
  };
  const visit = (process: Process, context: Origin[]): void => {
    cited.set(process, process.kind === "if" ? orElse(firstFired(process.yes), context) : context);
    if (process.kind === "do") {
      const origins = orElse(firedIn(process.statements), context);
      visitAll(process.statements, origins);
      visit(process.next, origins);
    }
    if (process.kind === "if") for (const side of [process.yes, process.no]) visit(side, context);
    if (process.kind === "choose") for (const option of process.options) visit(option, context);
    for (const branch of process.kind === "select" ? [...process.branches, ...(process.internals ?? [])] : []) {
      cited.set(
        branch,
        branch.kind === "send" ? [{ element: branch.origin.element }] : orElse(firstFired(branch.body), context),
      );
      visit(branch.body, context);
    }
  };
  visit(start, [origin]);
  for (const definition of definitions) visit(definition.body, [definition.origin]);
  return (part) => cited.get(part) ?? [];
}

const citeText: Cite = (part) => {
  if ("origin" in part) return [part.origin];
  if (part.kind === "if") return [part.test.origin];
  if (part.kind === "pick") return [part.variable.origin];
  return part.kind === "assign" ? [part.value.origin] : [];
};

export const citeFor = (component: Component): Cite => (component.kind === "chart" ? citeChart(component) : citeText);
