import { binary, type Expression, isLiteral, not, type Variable, variablesIn } from "../../language/expression.ts";
import { definedness, itemsOf, storable } from "../../language/safety.ts";
import { type Component, isTimed } from "../../process/system.ts";
import type {
  Branch,
  Definition,
  Internal,
  Pattern,
  Process,
  Receive,
  Select,
  Send,
  Statement,
} from "../../process/tree.ts";
import { type Cite, citeFor } from "../attribution.ts";
import { indent, type Line, line, surround } from "../lines.ts";
import { ATOM, type Bindings, CONJUNCT, cspmExpression } from "./expression.ts";
import { ownEvent } from "./time.ts";
import { applied, set, tuple, type Vocabulary } from "./vocabulary.ts";

/** What a component's processes need from the script around them. */
export interface Surroundings {
  vocabulary: Vocabulary;
  /** The channel that stands for one end of a message. */
  portOf(branch: Branch): string;
  /** The process that a step becomes when it goes wrong. */
  fault(): string;
  /** The process that the component offers where it may rest for good, if any check cares. */
  ended(component: Component): string | undefined;
  /** The process that shows a chart's variables to the checks that read them. */
  look(component: Component): { name: string; variables: Variable[] } | undefined;
}

const bracketed = (before: string, [first, ...rest]: Line[]): Line[] =>
  surround(`${before}(`, [first, ...indent(rest)], ")");

/** Alternatives between `[]` or `|~|`. Each is bracketed, since `if` and `let` reach as far as they can. */
function alternatives(operator: string, options: Line[][]): Line[] {
  if (options.length <= 1) return options[0] ?? [line("STOP")];
  return options.flatMap((lines, i) => {
    const before = i === 0 ? "" : `${operator} `;
    return /^\w+(\(.*\))?$/.test(lines[0].text) && lines.length === 1
      ? surround(before, lines)
      : bracketed(before, lines);
  });
}

/** Writes one component. Variables become parameters, and assignments a `let` with a new name for each new value. */
export class ProcessWriter {
  readonly #component: Component;
  readonly #around: Surroundings;
  readonly #cite: Cite;
  /** The local names of the definition being written. */
  #scope = new Set<string>();
  #definition?: Definition;

  constructor(component: Component, around: Surroundings) {
    this.#component = component;
    this.#around = around;
    this.#cite = citeFor(component);
  }

  start(): Line[] {
    this.#scope = new Set();
    return this.#process(this.#component.start, new Map());
  }

  definition(definition: Definition): Line[] {
    this.#scope = new Set();
    this.#definition = definition;
    const name = this.#nameOf(definition);
    const bindings = new Map(definition.parameters.map((parameter) => [parameter, this.#local(parameter.name)]));
    return [
      line(`${applied(name, [...bindings.values()])} =`, [definition.origin]),
      ...indent(this.#process(definition.body, bindings)),
    ];
  }

  #nameOf(definition: Definition): string {
    const { kind, name } = this.#component;
    return this.#around.vocabulary.name(definition, kind === "chart" ? `${name}_${definition.name}` : definition.name);
  }

  #local(wanted: string): string {
    return this.#around.vocabulary.local(wanted, this.#scope);
  }

  #show(expression: Expression, bindings: Bindings, context = 0): string {
    return cspmExpression(expression, bindings, this.#around.vocabulary, context);
  }

  /** Goes on as `lines` only if every condition holds. */
  #provided(conditions: string[], lines: Line[]): Line[] {
    if (conditions.length === 0) return lines;
    return [line(`if not (${conditions.join(" and ")}) then ${this.#around.fault()} else`, lines[0].origins), ...lines];
  }

  #conditions(condition: Expression, bindings: Bindings): string[] {
    return isLiteral(condition, true) ? [] : [this.#show(condition, bindings, CONJUNCT)];
  }

  #process(process: Process, bindings: Bindings): Line[] {
    const origins = this.#cite(process);
    const defined = (parts: Expression[]): string[] =>
      parts.flatMap((part) => this.#conditions(definedness(part), bindings));
    switch (process.kind) {
      case "do": {
        const after = new Map(bindings);
        const { lets, conditions } = this.#statements(process.statements, after);
        const rest = this.#provided(conditions, this.#process(process.next, after));
        if (lets.length <= 1) return [...surround("let ", lets, " within"), ...rest];
        return [line("let", lets[0].origins), ...indent(lets), line("within", lets[0].origins), ...rest];
      }
      case "if": {
        const no = this.#process(process.no, bindings);
        return this.#provided(defined([process.test]), [
          line(`if ${this.#show(process.test, bindings)} then`, origins),
          ...indent(this.#process(process.yes, bindings)),
          ...(no[0].text.startsWith("if ") ? surround("else ", no) : [line("else", no[0].origins), ...indent(no)]),
        ]);
      }
      case "choose":
        return alternatives(
          "|~|",
          process.options.map((option) => this.#process(option, bindings)),
        );
      case "pick": {
        const { variable, values, next } = process;
        const name = this.#local(variable.name);
        const head = line(`|~| ${name} : ${set(values.map((value) => this.#show(value, bindings)))} @`, origins);
        return this.#provided(
          defined(values),
          bracketed("", [head, ...this.#process(next, new Map(bindings).set(variable, name))]),
        );
      }
      case "call": {
        const values = process.arguments.map((value) => this.#show(value, bindings));
        return this.#provided(defined(process.arguments), [
          line(applied(this.#nameOf(process.definition), values), origins),
        ]);
      }
      case "select":
        return isTimed(this.#component) ? this.#timed(process, bindings) : this.#select(process, bindings);
    }
  }

  /** A rest that time can pass in, which therefore needs a name to come back to. */
  #timed(select: Select, outer: Bindings): Line[] {
    const { vocabulary } = this.#around;
    const clocks = this.#component.clocks!;
    const whole = this.#definition?.body === select ? this.#definition : undefined;
    const bindings = new Map(outer);
    if (!whole) for (const clock of clocks) bindings.set(clock, this.#local(clock.name));
    const name = whole ? this.#nameOf(whole) : this.#local("Rest");
    const call = (argument: (variable: Variable) => string | undefined): string =>
      applied(name, (whole?.parameters ?? clocks).map(argument) as string[]);
    const isList = (clock: Variable): boolean => clock.type.kind === "list";
    const running = clocks.map((clock) =>
      isList(clock) ? `${vocabulary.helper("running")}(${bindings.get(clock)})` : `${bindings.get(clock)} > 0`,
    );
    const later = call((variable) =>
      clocks.includes(variable)
        ? `${vocabulary.helper(isList(variable) ? "allDown" : "down")}(${bindings.get(variable)})`
        : bindings.get(variable),
    );
    const tick = line(`${ownEvent("elapse", vocabulary)}!(${running.join(" or ")}) -> ${later}`, this.#cite(select));
    const lines = this.#select(select, bindings, [[tick]]);
    if (whole) return lines;
    return bracketed("", [
      line(`let ${call((clock) => bindings.get(clock))} =`, tick.origins),
      ...indent(lines),
      line(`within ${call((clock) => outer.get(clock))}`, tick.origins),
    ]);
  }

  /** Updates `bindings`. A `let` is lazy, so nothing is worked out before the conditions that come ahead of it hold. */
  #statements(statements: Statement[], bindings: Map<Variable, string>): { lets: Line[]; conditions: string[] } {
    const lets: Line[] = [];
    const conditions: string[] = [];
    for (const statement of statements) {
      const named = (wanted: string, text: string): string => {
        if (/^(\w+|\(<>\))$/.test(text)) return text;
        const name = this.#local(wanted);
        lets.push(line(`${name} = ${text}`, this.#cite(statement)));
        return name;
      };
      if (statement.kind === "assign") {
        const { variable, value } = statement;
        conditions.push(...this.#conditions(storable(value, variable), bindings));
        bindings.set(variable, named(variable.name, this.#show(value, bindings)));
      } else if (statement.kind === "if") {
        conditions.push(...this.#conditions(definedness(statement.test), bindings));
        const test = named("test", this.#show(statement.test, bindings));
        const [yes, no] = [statement.yes, statement.no].map((side, i) => {
          const after = new Map(bindings);
          const inner = this.#statements(side, after);
          lets.push(...inner.lets);
          if (inner.conditions.length > 0)
            conditions.push(`(${i === 0 ? "not " : ""}${test} or ${inner.conditions.join(" and ")})`);
          return after;
        });
        for (const variable of bindings.keys()) {
          const [a, b] = [yes.get(variable)!, no.get(variable)!];
          bindings.set(variable, a === b ? a : named(variable.name, `if ${test} then ${a} else ${b}`));
        }
      }
    }
    return { lets, conditions };
  }

  #select(select: Select, bindings: Bindings, others: Line[][] = []): Line[] {
    const { configuration, ended, internals = [] } = select;
    const origins = this.#cite(select);
    // Nothing can pass on a channel of unknown type, except as a bare message.
    const branches = select.branches.filter(
      (branch) =>
        branch.channel.type.kind !== "unknown" || (branch.kind === "receive" && branch.pattern.kind === "any"),
    );
    const options = branches.map((branch) =>
      branch.kind === "send" ? this.#send(branch, bindings) : this.#receive(branch, bindings),
    );
    options.push(...internals.map((internal) => this.#internal(internal, bindings)), ...others);
    const end = !isLiteral(ended, false) && this.#around.ended(this.#component);
    if (end)
      options.push([line(isLiteral(ended, true) ? end : `${this.#show(ended, bindings, ATOM)} & ${end}`, origins)]);
    const look = this.#around.look(this.#component);
    if (look) {
      const values = look.variables.map((variable) => {
        if (variable === this.#component.chart!.location) return this.#show(configuration!.location, bindings);
        const inactive =
          !configuration!.held.includes(variable) && variable.type.kind === "enum" && [...variable.type.values][0];
        return inactive === false ? bindings.get(variable)! : this.#around.vocabulary.value(inactive);
      });
      options.push([line(applied(look.name, values))]);
    }
    const conditions = branches.flatMap((send) =>
      send.kind === "send" && send.payload && !send.each
        ? this.#conditions(storable(send.payload, send.channel), bindings)
        : [],
    );
    return this.#provided(conditions, options.length > 0 ? alternatives("[]", options) : [line("STOP", origins)]);
  }

  #send(send: Send, outer: Bindings): Line[] {
    const { each, payload, channel } = send;
    const bindings = each ? new Map(outer).set(each.index, this.#local(each.index.name)) : outer;
    const { type } = channel;
    const parts = payload && type.kind === "tuple" && !type.fields ? itemsOf(payload, type) : payload ? [payload] : [];
    const event = this.#around.portOf(send) + parts.map((part) => `!${this.#show(part, bindings, ATOM)}`).join("");
    const over = each ? `[] ${bindings.get(each.index)} : {0..${this.#show(each.count, outer, ATOM)} - 1} @ ` : "";
    return [line(`${over}${event} ->`, this.#cite(send)), ...this.#after(send, bindings)];
  }

  #internal(internal: Internal, bindings: Bindings): Line[] {
    const guard = isLiteral(internal.guard, true) ? "" : `${this.#show(internal.guard, bindings, ATOM)} & `;
    const event = ownEvent(internal.kind, this.#around.vocabulary);
    return [line(`${guard}${event} ->`, this.#cite(internal)), ...indent(this.#after(internal, bindings))];
  }

  /** What follows an arrow, bracketed if a looser operator stands at its top. */
  #after({ body }: Branch | Internal, bindings: Bindings): Line[] {
    const lines = this.#process(body, bindings);
    return lines.some(({ text }) => /^(\[\]|\|~\|) /.test(text)) ? bracketed("", lines) : lines;
  }

  #receive(receive: Receive, outer: Bindings): Line[] {
    const { pattern, channel, guard, origin } = receive;
    const { vocabulary } = this.#around;
    const bindings = new Map(outer);
    const sets = vocabulary.fieldsOf(channel);
    // Each pattern is also an expression, so that it can stand in the comprehension that restricts it.
    const show = (part: Pattern): string => {
      if (part.kind === "tuple") return tuple(part.items.map(show));
      if (part.kind === "literal") return vocabulary.value(part.value);
      const name = this.#local(part.kind === "bind" ? part.variable.name : "any");
      if (part.kind === "bind") bindings.set(part.variable, name);
      return name;
    };
    const dotted = sets.length > 1 && pattern.kind === "tuple" ? pattern.items : undefined;
    const fields = dotted?.map(show) ?? sets.map(() => show(sets.length > 1 ? { kind: "any", origin } : pattern));
    if (pattern.kind === "bind" && sets.length > 1) bindings.set(pattern.variable, tuple(fields));
    // A guard that cannot be worked out takes the message, and then goes wrong.
    const defined = definedness(guard);
    const accepts = binary("||", not(defined), guard);
    let prefix = this.#around.portOf(receive) + fields.map((field) => `?${field}`).join("");
    if (variablesIn(guard).some((variable) => bindings.get(variable) !== outer.get(variable))) {
      const last = fields.at(-1);
      prefix += `:{${last} | ${last} <- ${sets.at(-1)}, ${this.#show(accepts, bindings)}}`;
    } else if (!isLiteral(accepts, true)) prefix = `${this.#show(accepts, bindings, ATOM)} & ${prefix}`;
    const body = this.#provided(this.#conditions(defined, bindings), this.#after(receive, bindings));
    return [line(`${prefix} ->`, this.#cite(receive)), ...indent(body)];
  }
}
