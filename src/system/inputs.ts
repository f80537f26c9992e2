import {
  type Channel,
  channelNamed,
  constantExpression,
  type Globals,
  MAX_INPUT_VALUES,
  resolve,
} from "../language/declarations.ts";
import { attempt, type Diagnostic, Mistake } from "../language/diagnostic.ts";
import { binary, type Expression, literal, newVariable, read, rewrite, variablesIn } from "../language/expression.ts";
import { didYouMean } from "../language/names.ts";
import { countOf, join, NOTHING } from "../language/type.ts";
import { expectKind, typeOf } from "../language/typing.ts";
import type { Value } from "../language/value.ts";
import { branchesOf, type Component, processesOf } from "../process/system.ts";
import type { Pattern, Receive, Select } from "../process/tree.ts";

/** An event that the environment is to send, whatever the project declares. */
export interface ExtraInput {
  name: string;
  payload?: Value;
}

/** Makes the events inputs, and widens their types to hold each payload that is of the same shape. */
export function addInputs(extras: ExtraInput[], globals: Globals): void {
  for (const { name, payload } of extras) {
    const channel = channelNamed(globals, name, { element: "" });
    channel.input = true;
    if (payload === undefined) continue;
    const given = attempt([], () => typeOf(constantExpression(payload, channel.origin)));
    if (given) channel.type = channel.type === NOTHING ? given : (join(channel.type, given) ?? channel.type);
  }
}

/** Lets the environment send whatever nothing else does, unless its payloads are unknown or too many. */
export function openInputs(components: Component[]): void {
  const branches = components.flatMap(branchesOf);
  for (const channel of new Set(branches.map((branch) => branch.channel))) {
    const own = branches.filter((branch) => branch.channel === channel);
    if (channel.input || own.some(({ kind }) => kind === "send")) continue;
    if (!channel.declared && own.every((branch) => branch.kind === "receive" && branch.pattern.kind === "any"))
      channel.type = NOTHING;
    channel.input = countOf(channel.type) <= MAX_INPUT_VALUES && channel.type.kind !== "unknown";
  }
}

/** The pattern with a name for each part that it skips, and the message that it then matches. */
function named(pattern: Pattern): [Pattern, Expression] {
  const { origin } = pattern;
  if (pattern.kind === "literal") return [pattern, literal(pattern.value, origin)];
  if (pattern.kind === "bind") return [pattern, read(pattern.variable)];
  if (pattern.kind === "any") return named({ kind: "bind", variable: newVariable("value", origin), origin });
  const items = pattern.items.map(named);
  return [
    { ...pattern, items: items.map(([item]) => item) },
    { kind: "tuple", operands: items.map(([, value]) => value), origin },
  ];
}

/** The receive, taking only the messages of which `test` holds. That reads the payload from the channel. */
export function restricted(receive: Receive, test = receive.channel.allows): Receive {
  const { channel } = receive;
  if (!test) return receive;
  const [pattern, message] = variablesIn(test).includes(channel) ? named(receive.pattern) : [receive.pattern];
  const own = rewrite(test, (part) => (part.kind === "variable" && part.variable === channel ? message : undefined));
  return { ...receive, pattern, guard: binary("&&", own, receive.guard) };
}

/** An input's guard, on its payload and, at a rendezvous, on the chart that takes it. */
function guardOf(channel: Channel, { name, chart }: Component, globals: Globals): Expression {
  const own = (chart?.variables ?? []).map((variable) => [variable.name, read(variable)] as const);
  const locals = new Map(own);
  if (channel.type !== NOTHING) locals.set("value", read(channel));
  const special = (part: Expression): Expression | undefined => {
    if (part.kind !== "in" || !chart) return undefined;
    const wanted = part.path.at(-1)!;
    const state = part.path.length === 1 && chart.states.find((each) => each.name === wanted);
    if (state) return { ...state.active, origin: part.origin };
    const hint = didYouMean(
      wanted,
      chart.states.map((each) => each.name),
    );
    const message = `${name}, which takes ${channel.name}, has no state ${part.path.join(".")}.${hint}`;
    throw new Mistake("unknown-name", message, part.origin);
  };
  const guard = resolve(channel.when!.written, { globals, locals, special });
  expectKind(guard, "bool");
  if (channel.capacity === 0 || variablesIn(guard).every((variable) => variable === channel)) return guard;
  const message = `${channel.name} has a queue, so its guard can read only its payload, which is called value.`;
  throw new Mistake("input-guard", message, guard.origin);
}

/** A condition on a chart, where the chart rests. A region that is not active there has its first value. */
function seenFrom({ configuration }: Select, { chart }: Component, condition: Expression): Expression {
  return rewrite(condition, (part) => {
    if (part.kind !== "variable" || !chart) return undefined;
    const { variable, origin } = part;
    if (variable === chart.location) return configuration!.location;
    const inactive = chart.regions.includes(variable) && !configuration!.held.includes(variable);
    return inactive && variable.type.kind === "enum" ? literal([...variable.type.values][0], origin) : undefined;
  });
}

/** Puts the guard of each input on those who take it from the environment: its queue, or else its receivers. */
export function guardInputs(components: Component[], globals: Globals, diagnostics: Diagnostic[]): void {
  for (const channel of globals.channels.values()) {
    if (!channel.when) continue;
    const done = new Set<Select>();
    for (const component of components) {
      const own = branchesOf(component).filter((branch) => branch.channel === channel);
      if (own.some(({ kind }) => kind === "send")) {
        const message = `Only an input that nothing else sends can have a guard, and ${component.name} sends ${channel.name}.`;
        diagnostics.push(new Mistake("input-guard", message, channel.when.written.origin).diagnostic);
      }
      const guard = own.length > 0 && attempt(diagnostics, () => guardOf(channel, component, globals));
      if (!guard) continue;
      if (channel.capacity > 0) channel.allows = guard;
      for (const select of channel.allows ? [] : processesOf(component)) {
        if (select.kind !== "select" || done.has(select)) continue;
        done.add(select);
        select.branches = select.branches.map((branch) =>
          branch.kind === "receive" && branch.channel === channel
            ? restricted(branch, seenFrom(select, component, guard))
            : branch,
        );
      }
    }
  }
}
