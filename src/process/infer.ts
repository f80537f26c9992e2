import type { Channel } from "../language/declarations.ts";
import { attempt, type Diagnostic, Mistake, type Origin } from "../language/diagnostic.ts";
import type { Expression, Holder } from "../language/expression.ts";
import { describeType, join, NOTHING, someType, type Type } from "../language/type.ts";
import { expectKind, expectOverlap, typeOf } from "../language/typing.ts";
import { type Component, processesOf } from "./system.ts";
import { type Assign, bindingsOf, matchOf, partsOfPattern, type Receive, type Statement } from "./tree.ts";

/** A value goes into a variable, or a payload (none, for a bare message) into a channel. */
interface Flow {
  into: Holder;
  value?: Expression;
  origin: Origin;
}

/** A range that has grown in this many rounds is taken to be endless. */
const PATIENCE = 4;
const MAX_PARTS = 200;

/**
 * Gives every undeclared variable and channel the least type that holds what flows into it, and reports misuse. The
 * engine packs values by these types, so they must never be too small.
 */
export function inferTypes(components: Component[], diagnostics: Diagnostic[]): void {
  const flows: Flow[] = [];
  const tests: Expression[] = [];
  const receives: Receive[] = [];
  const logged: Expression[] = [];
  const channels = new Set<Channel>();
  const clocks = new Set<Holder>(components.flatMap((component) => component.clocks ?? []));
  const visit = (statement: Statement): void => {
    if (statement.kind === "assign") {
      flows.push({ into: statement.variable, value: statement.value, origin: statement.value.origin });
    } else if (statement.kind === "if") {
      tests.push(statement.test);
      [...statement.yes, ...statement.no].forEach(visit);
    } else if (statement.what === "log") logged.push(...statement.values);
  };
  for (const process of new Set(components.flatMap(processesOf))) {
    if (process.kind === "do") process.statements.forEach(visit);
    if (process.kind === "if") tests.push(process.test);
    if (process.kind === "call") bindingsOf(process).forEach(visit);
    if (process.kind === "pick") {
      for (const value of process.values) visit({ kind: "assign", variable: process.variable, value });
    }
    if (process.kind === "select") tests.push(...(process.internals ?? []).map(({ guard }) => guard));
    for (const branch of process.kind === "select" ? process.branches : []) {
      channels.add(branch.channel);
      if (branch.kind === "send") {
        flows.push({ into: branch.channel, value: branch.payload, origin: branch.origin });
      } else {
        receives.push(branch);
        matchOf(branch).bindings.forEach(visit);
        tests.push(branch.guard);
      }
    }
  }

  const rounds = new Map<Holder, number>();
  for (let grown = true; grown; ) {
    const changed = new Set<Holder>();
    // A mistake may be only for want of what a later round brings, so none is reported here.
    for (const flow of flows) {
      if (flow.into.declared) continue;
      const type = attempt([], () => typeAfter(flow, (rounds.get(flow.into) ?? 0) >= PATIENCE));
      if (!type || type === flow.into.type) continue;
      flow.into.type = clocks.has(flow.into) ? runDown(type) : type;
      changed.add(flow.into);
    }
    for (const holder of changed) rounds.set(holder, (rounds.get(holder) ?? 0) + 1);
    grown = changed.size > 0;
  }

  const before = diagnostics.length;
  for (const receive of receives) attempt(diagnostics, () => checkPattern(receive));
  if (diagnostics.length > before) return;
  for (const flow of flows) attempt(diagnostics, () => typeAfter(flow, false));
  for (const test of tests) attempt(diagnostics, () => expectKind(test, "bool"));
  for (const value of logged) attempt(diagnostics, () => typeOf(value));
  for (const { name, type, origin } of channels) {
    if (!someType(type, ({ kind }) => kind === "list")) continue;
    const message = `${name} would carry a list, which a message cannot; send a tuple or a record.`;
    diagnostics.push({ severity: "error", code: "unsupported", message, origin });
  }
}

/** The type of a clock, with all that time can make of its values. */
function runDown(type: Type): Type {
  if (type.kind === "list") return { ...type, item: runDown(type.item) };
  return type.kind === "int" ? { ...type, min: Math.min(type.min, 0) } : type;
}

/** Reports misuse in code that no process holds, because it can never run. The types must have been inferred. */
export function checkTypes(assignments: Assign[], tests: Expression[], diagnostics: Diagnostic[]): void {
  for (const { variable, value } of assignments)
    attempt(diagnostics, () => typeAfter({ into: variable, value, origin: value.origin }, false));
  for (const test of tests) attempt(diagnostics, () => expectKind(test, "bool"));
}

function typeAfter({ into, value, origin }: Flow, widen: boolean): Type {
  const given = value ? typeOf(value) : NOTHING;
  if (value && given.kind === "nothing") throw new Mistake("type", "There is no value here.", origin);
  const joined = join(into.type, given, widen);
  if (!joined) {
    const verb = "capacity" in into ? "carries" : "holds";
    throw new Mistake("type", `${into.name} ${verb} ${describeType(into.type)}, not ${describeType(given)}.`, origin);
  }
  if (into.declared) {
    expectOverlap(into.type, given, origin);
    return into.type;
  }
  let parts = 0;
  if (someType(joined, () => ++parts > MAX_PARTS)) {
    throw new Mistake("type", `${into.name} would hold values nested without end.`, origin);
  }
  return joined;
}

function checkPattern(receive: Receive): void {
  const { name, type: payload } = receive.channel;
  for (const { pattern, part } of partsOfPattern(receive)) {
    const type = typeOf(part);
    if (type.kind === "unknown" || pattern.kind === "any") continue;
    if (type.kind === "nothing") {
      const message = `${name} carries no value. Send one with it, or declare one, as in ${name}: 0..3.`;
      throw new Mistake("type", message, pattern.origin);
    }
    if (
      pattern.kind === "tuple" &&
      (type.kind !== "tuple" || type.fields || type.items.length !== pattern.items.length)
    ) {
      const message = `${name} carries ${describeType(payload)}, not ${pattern.items.length} values.`;
      throw new Mistake("type", message, pattern.origin);
    }
  }
  matchOf(receive).tests.forEach(typeOf);
}
