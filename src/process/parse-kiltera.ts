import { assignment, parseEventName } from "../language/action.ts";
import { type Channel, evaluateConstant, type Globals, newChannel, resolve } from "../language/declarations.ts";
import { type Diagnostic, Mistake, type Origin } from "../language/diagnostic.ts";
import {
  type Expression,
  isLiteral,
  literal,
  newVariable,
  read,
  type Variable,
  variablesIn,
} from "../language/expression.ts";
import { didYouMean } from "../language/names.ts";
import { KEYWORDS, parseExpression, parsePath } from "../language/parse-expression.ts";
import { startsLine, type Token, type Tokens } from "../language/tokens.ts";
import {
  assign,
  type Call,
  type Definition,
  doing,
  halt,
  type Pattern,
  type Process,
  type Receive,
  type Statement,
} from "./tree.ts";

export interface KilteraFile {
  /** The outermost definitions. */
  definitions: Definition[];
  /** Definitions that are only a `par` of calls, with those calls. */
  groups: Map<Definition, Call[]>;
  /** What its `run` starts. */
  run?: Call[];
  /** Where its definitions end. */
  end?: number;
  /** Every call. Its definition is only a name so far, for one of `siblings` or else for an outermost one. */
  calls: { call: Call; siblings: Definition[] }[];
  warnings: Diagnostic[];
}

type Locals = ReadonlyMap<string, Expression>;

const MAX_OPTIONS = 1000;
const NO_TIME = "Time (wait, timeout, after) is not supported yet.";
const UNSUPPORTED = new Map([
  ["wait", NO_TIME],
  ["timeout", NO_TIME],
  ["after", NO_TIME],
  ["channel", "Channels made while running are not supported yet; name them as ports."],
  ["par", "par can stand only after run, or as the whole of a process, with a call on each line."],
]);

/** Reads kiltera, and resolves its variables. The layout rules are those of docs/language.md. */
export class KilteraParser {
  readonly #tokens: Tokens;
  readonly #globals: Globals;
  readonly #file: KilteraFile = { definitions: [], groups: new Map(), calls: [], warnings: [] };
  /** Those of the definition being read; outside one, any name is a port. */
  #ports?: Channel[];
  #siblings: Definition[] = [];
  #blockColumn = -1;
  /** The columns of the `if`s that could still take an `else`. */
  readonly #openIfs: number[] = [];

  constructor(tokens: Tokens, globals: Globals) {
    this.#tokens = tokens;
    this.#globals = globals;
  }

  file(): KilteraFile {
    const tokens = this.#tokens;
    while (tokens.at("process")) {
      this.#siblings = [];
      this.#file.definitions.push(this.#definition());
    }
    [this.#ports, this.#siblings] = [undefined, []];
    if (tokens.at("run")) this.#file.end = tokens.peek().span.start;
    if (tokens.take("run")) this.#file.run = tokens.at("par") ? this.#group(new Map()) : [this.#call(new Map())];
    this.#refuseUnsupported();
    if (tokens.at("else")) {
      const message = "This else is not in the column of an if that could take it.";
      throw new Mistake("syntax", message, tokens.originOf(tokens.peek()));
    }
    tokens.finish(this.#file.definitions.length > 0 ? "“->” before it, or a new “process”" : "“process”");
    return this.#file;
  }

  /** Calls between commas, as a system lists its members. `name =` may go before each. */
  members(): (KilteraFile["calls"][number] & { alias?: string })[] {
    const tokens = this.#tokens;
    const members = [];
    while (!tokens.ended) {
      const alias = tokens.at("=", 1) ? this.#name("a name for the member").text : undefined;
      if (alias) tokens.next();
      members.push({ alias, call: this.#call(new Map()), siblings: [] });
      if (!tokens.ended) tokens.expect(",");
    }
    return members;
  }

  #definition(outer?: Channel[]): Definition {
    const tokens = this.#tokens;
    const keyword = tokens.next();
    const name = this.#name("the process's name");
    const names = (close: string): [string, Origin][] => {
      const seen = new Set<string>();
      return tokens.list(close, () => {
        const first = tokens.peek();
        const name = close === "]" ? parseEventName(tokens) : this.#name("a parameter's name").text;
        if (seen.has(name)) throw new Mistake("duplicate", `${name} is listed twice.`, tokens.originSince(first));
        seen.add(name);
        return [name, tokens.originSince(first)];
      });
    };
    const ports = outer ?? (tokens.take("[") ? names("]").map((port) => newChannel(...port)) : []);
    const parameters = tokens.take("(") ? names(")").map((parameter) => newVariable(...parameter)) : [];
    tokens.expect(":");
    const origin = tokens.originOf(name);
    const definition: Definition = { name: name.text, ports, parameters, body: halt(true, origin), origin };
    const locals = new Map(parameters.map((parameter) => [parameter.name, read(parameter)]));
    this.#ports = ports;
    if (!outer) definition.locals = this.#siblings;
    while (!outer && tokens.at("process") && tokens.peek().column > keyword.column) {
      this.#siblings.push(this.#definition(ports));
    }
    if (tokens.at("par") && !outer) this.#file.groups.set(definition, this.#group(locals));
    else definition.body = this.#process(locals);
    return definition;
  }

  #group(locals: Locals): Call[] {
    this.#tokens.next();
    return this.#block(() => this.#call(locals));
  }

  /** One item a line, all in one column. */
  #block<T>(item: () => T): T[] {
    const tokens = this.#tokens;
    const outer = this.#blockColumn;
    const { column } = tokens.peek();
    if (!startsLine(tokens.peek()) || column <= Math.max(0, outer)) tokens.fail("indented lines");
    this.#blockColumn = column;
    const items: T[] = [];
    do items.push(item());
    while (tokens.peek().column === column && startsLine(tokens.peek()) && !tokens.at("process"));
    this.#blockColumn = outer;
    return items;
  }

  #process(locals: Locals): Process {
    return this.#tokens.nested(() => this.#unnested(locals));
  }

  #unnested(locals: Locals): Process {
    const tokens = this.#tokens;
    const first = tokens.peek();
    const origin = tokens.originOf(first);
    const waiting = halt(false, origin);
    this.#refuseUnsupported();
    if (tokens.take("done") || tokens.take("stop")) return halt(first.text === "done", origin);
    if (tokens.take("if")) return this.#conditional(first, locals);
    if (tokens.take("when")) return { ...waiting, branches: this.#block(() => this.#receive(locals)) };
    if (tokens.take("choose")) return this.#choice(locals);
    if (tokens.take("seq")) {
      const parts = this.#block(() => ({ first: tokens.peek(), process: this.#process(locals) }));
      const before = parts.slice(0, -1).flatMap(({ first, process }) => statementsOf(process, tokens.originOf(first)));
      return doing(before, parts.at(-1)!.process);
    }
    if (tokens.take("(")) {
      const inner = this.#process(locals);
      tokens.expect(")");
      return inner;
    }
    const verb = tokens.at("sync") ? 1 : 0;
    if (tokens.at("receive", verb)) return { ...waiting, branches: [this.#receive(locals)] };
    if (verb || tokens.at("send")) {
      tokens.take("sync");
      if (!tokens.take("send")) tokens.fail("“send” or “receive”");
      const payload = tokens.at("to") ? undefined : this.#expression(locals);
      tokens.expect("to");
      const head = { channel: this.#port(), payload, sync: verb === 1, origin: tokens.originSince(first) };
      return { ...waiting, branches: [{ kind: "send", ...head, body: this.#rest(locals) }] };
    }
    for (let ahead = 1; first.kind === "name" && !startsLine(tokens.peek(ahead)); ahead++) {
      if (tokens.at(":=", ahead)) return this.#assignment(locals);
      if (tokens.at("->", ahead) || tokens.at("else", ahead) || tokens.at("(", 1)) break;
    }
    return this.#call(locals);
  }

  #refuseUnsupported(): void {
    const token = this.#tokens.peek();
    const message = token.kind === "name" && UNSUPPORTED.get(token.text);
    if (message) throw new Mistake("unsupported", message, this.#tokens.originOf(token));
  }

  #rest(locals: Locals): Process {
    const tokens = this.#tokens;
    return tokens.take("->") ? this.#process(locals) : halt(true, tokens.originOf(tokens.peek(-1)));
  }

  #conditional(keyword: Token, locals: Locals): Process {
    const tokens = this.#tokens;
    const test = this.#expression(locals);
    tokens.expect("then");
    this.#openIfs.push(keyword.column);
    const yes = this.#process(locals);
    this.#openIfs.pop();
    const next = tokens.peek();
    const mine =
      !startsLine(next) ||
      next.column === keyword.column ||
      (next.column === keyword.indentation && !this.#openIfs.includes(next.column));
    return { kind: "if", test, yes, no: mine && tokens.take("else") ? this.#process(locals) : halt(true, test.origin) };
  }

  #choice(locals: Locals): Process {
    const tokens = this.#tokens;
    if (!tokens.at("in", 1)) return { kind: "choose", options: this.#block(() => this.#process(locals)) };
    const name = this.#name("a variable's name");
    tokens.next();
    tokens.expect("{");
    if (tokens.at("}")) tokens.fail("a value to choose");
    const values = tokens.list("}", () => {
      const low = this.#expression(locals);
      if (!tokens.take("..")) return [low];
      const [min, max] = [low, this.#expression(locals)].map((end) => this.#whole(end));
      if (min <= max && max - min < MAX_OPTIONS)
        return Array.from({ length: max - min + 1 }, (_, i) => literal(min + i, low.origin));
      throw new Mistake("too-large", `A range to choose from must hold from 1 to ${MAX_OPTIONS} numbers.`, low.origin);
    });
    const variable = newVariable(name.text, tokens.originOf(name));
    return { kind: "pick", variable, values: values.flat(), next: this.#rest(withVariables(locals, [variable])) };
  }

  #whole(end: Expression): number {
    const value = variablesIn(end).length === 0 && evaluateConstant(end, this.#globals);
    if (typeof value === "number") return value;
    throw new Mistake("type", "The ends of a range must be constant numbers.", end.origin);
  }

  #assignment(locals: Locals): Process {
    const tokens = this.#tokens;
    const first = tokens.peek();
    const path = parsePath(tokens);
    tokens.expect(":=");
    const { target, value } = assignment(path, parseExpression(tokens), tokens.originSince(first));
    const known = locals.get(target.name);
    const variable = known?.kind === "variable" ? known.variable : newVariable(target.name, target.origin);
    const statement = assign(variable, resolve(value, { globals: this.#globals, locals }));
    return doing([statement], this.#rest(withVariables(locals, [variable])));
  }

  #receive(outer: Locals): Receive {
    const tokens = this.#tokens;
    const first = tokens.peek();
    tokens.take("sync");
    tokens.expect("receive");
    const bound: Variable[] = [];
    const pattern: Pattern = tokens.at("from") ? { kind: "any", origin: tokens.originOf(first) } : this.#pattern(bound);
    tokens.expect("from");
    const channel = this.#port();
    const origin = tokens.originSince(first);
    const locals = withVariables(outer, bound);
    if (!startsLine(tokens.peek())) this.#refuseUnsupported();
    const guard = tokens.take("where") ? this.#expression(locals) : literal(true, origin);
    return { kind: "receive", channel, pattern, guard, origin, body: this.#rest(locals) };
  }

  #pattern(bound: Variable[]): Pattern {
    const convert = (written: Expression): Pattern => {
      const { origin } = written;
      if (written.kind === "literal") return { kind: "literal", value: written.value, origin };
      if (written.kind === "tuple" && !written.fields)
        return { kind: "tuple", items: written.operands.map(convert), origin };
      if (written.kind !== "name")
        throw new Mistake("syntax", "A pattern is a name, _, a literal or a tuple of them.", origin);
      if (written.name === "_") return { kind: "any", origin };
      if (bound.some(({ name }) => name === written.name)) {
        throw new Mistake("duplicate", `${written.name} stands twice in this pattern.`, origin);
      }
      if (this.#globals.constants.has(written.name)) {
        const message = `This takes any value, and hides the constant ${written.name}. To take only that, write x and “where x = ${written.name}”.`;
        this.#file.warnings.push({ severity: "warning", code: "hidden-constant", message, origin });
      }
      bound.push(newVariable(written.name, origin));
      return { kind: "bind", variable: bound.at(-1)!, origin };
    };
    return convert(parseExpression(this.#tokens));
  }

  #call(locals: Locals): Call {
    const tokens = this.#tokens;
    const name = this.#name("a process");
    const opens = (bracket: string): boolean => tokens.peek().column > name.indentation && tokens.take(bracket);
    const ports = opens("[") ? tokens.list("]", () => this.#port()) : undefined;
    const given = opens("(") ? tokens.list(")", () => this.#expression(locals)) : [];
    const origin = tokens.originSince(name);
    const definition: Definition = { name: name.text, ports: [], parameters: [], body: halt(false, origin), origin };
    const call: Call = { kind: "call", definition, ports, arguments: given, origin };
    this.#file.calls.push({ call, siblings: this.#siblings });
    return call;
  }

  #port(): Channel {
    const first = this.#tokens.peek();
    const wanted = parseEventName(this.#tokens);
    const origin = this.#tokens.originSince(first);
    const port = this.#ports ? this.#ports.find(({ name }) => name === wanted) : newChannel(wanted, origin);
    if (port) return port;
    const hint =
      didYouMean(
        wanted,
        this.#ports!.map(({ name }) => name),
      ) || " List it in [ ] after the process's name.";
    throw new Mistake("unknown-name", `${wanted} is not a port of this process.${hint}`, origin);
  }

  #name(what: string): Token {
    return KEYWORDS.kiltera.has(this.#tokens.peek().text) ? this.#tokens.fail(what) : this.#tokens.name(what);
  }

  #expression(locals: Locals): Expression {
    return resolve(parseExpression(this.#tokens), { globals: this.#globals, locals });
  }
}

const withVariables = (locals: Locals, variables: Variable[]): Locals =>
  new Map([...locals, ...variables.map((variable) => [variable.name, read(variable)] as const)]);

/** A part of a `seq` before its last, which may only compute. */
function statementsOf(process: Process, origin: Origin): Statement[] {
  if (process.kind === "do") return [...process.statements, ...statementsOf(process.next, origin)];
  if (process.kind === "if") {
    const [yes, no] = [process.yes, process.no].map((side) => statementsOf(side, origin));
    return [{ kind: "if", test: process.test, yes, no }];
  }
  if (process.kind === "select" && isLiteral(process.ended, true)) return [];
  throw new Mistake(
    "unsupported",
    "Before its last line, a seq can hold only assignments and ifs; join the rest with ->.",
    origin,
  );
}
