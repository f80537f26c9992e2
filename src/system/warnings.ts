import { type Globals, showEventName } from "../language/declarations.ts";
import type { Diagnostic } from "../language/diagnostic.ts";
import { closestName } from "../language/names.ts";
import { branchesOf, type System } from "../process/system.ts";
import type { Statechart } from "../statechart/read.ts";

/** A warning for each event that a chart or a process waits for, and that reaches it in no system. */
export function unheardEvents(systems: System[], charts: Statechart[], { channels }: Globals): Diagnostic[] {
  const routes = systems.flatMap((system) => system.routes);
  const delivered = new Set(routes.filter(({ receiver }) => receiver !== undefined).map(({ channel }) => channel));
  const unread = new Set(routes.filter(({ channel }) => !delivered.has(channel)).map(({ channel }) => channel.name));
  const inputs = [...channels.values()].filter(({ input }) => input).map(({ name }) => name);
  const warnings = new Map<string, Diagnostic>();
  for (const component of systems.flatMap((system) => system.components)) {
    const chart = charts.find(({ root }) => root.origin === component.origin);
    for (const { kind, channel, origin } of branchesOf(component)) {
      const { name, declared } = channel;
      if (kind !== "receive" || delivered.has(channel) || chart?.raised.has(name)) continue;
      const own = new Set(branchesOf(component).map((branch) => branch.channel.name));
      const similar = closestName(
        name,
        [...unread, ...inputs].filter((other) => !own.has(other) || inputs.includes(other)),
      );
      const message = unread.has(name)
        ? `Only ${component.name} itself sends ${name}, and it cannot hear its own messages.${chart ? ` Write “raise ${name}”.` : ""}`
        : `Nothing sends ${name}, so it never arrives.${similar ? ` Did you mean ${similar}?` : ""}`;
      const values = declared ? [] : (chart?.triggers.get(name)?.payload.map(() => "0..3") ?? []);
      const payload = values.length === 0 ? "" : values.length === 1 ? `: ${values}` : `: (${values.join(", ")})`;
      const fix = { title: `Let the environment send ${name}`, declaration: `input ${showEventName(name)}${payload}` };
      warnings.set(`${origin.element} ${name}`, { severity: "warning", code: "never-sent", message, origin, fix });
    }
  }
  return [...warnings.values()];
}
