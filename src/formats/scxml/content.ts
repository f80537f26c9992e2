import type { AnyNode as Node } from "acorn";
import { assignment } from "../../language/action.ts";
import { attempt, type Diagnostic, type Mistake } from "../../language/diagnostic.ts";
import { showDuration } from "../../language/duration.ts";
import { type Expression, itemAt, read, rewrite, variablesIn } from "../../language/expression.ts";
import { freshName } from "../../language/names.ts";
import { MAX_INT, type Type } from "../../language/type.ts";
import { expectKind, typeOf } from "../../language/typing.ts";
import type { State } from "../../model/project.ts";
import { type Datamodel, firstValue } from "./datamodel.ts";
import { type Draft, excerpt, type Phrase, type Refusals } from "./draft.ts";
import { constant, NOWHERE, operation, parseScript, record, sourceOf, Translator, unreadable } from "./ecmascript.ts";
import { print, quoted, spellEvent, variableName } from "./spelling.ts";
import { attribute, childrenNamed, isDecoration, type Tag } from "./xml.ts";

/** Of an action, once its loops are unrolled. */
const MAX_LENGTH = 20_000;

const PROCESSOR = /^(?:scxml|http:\/\/www\.w3\.org\/TR\/scxml\/#SCXMLEventProcessor)$/;

/** One reading of a file. */
export interface Reading {
  draft: Draft;
  data: Datamodel;
  refusals: Refusals;
  /** By their ids. */
  states: Map<string, State>;
}

function millisecondsOf(delay: string): number {
  const [, amount, unit] = /^\s*(\d+\.?\d*|\.\d+)\s*(ms|s|)\s*$/i.exec(delay) ?? [];
  const milliseconds = Number(`${amount}e${unit?.toLowerCase() === "s" ? 3 : 0}`);
  if (Number.isInteger(milliseconds) && milliseconds <= MAX_INT) return milliseconds;
  throw unreadable(`${excerpt(delay)} is not a delay of whole milliseconds, such as 500ms or 2s.`);
}

/** Writes guards and executable content in our language, for a place that runs on the events that `descriptors` match. */
export class Content {
  readonly #reading: Reading;
  readonly #script: Translator;
  readonly #where: string;

  constructor(reading: Reading, state: string, descriptors: string[]) {
    this.#reading = reading;
    this.#script = new Translator(reading.data.namesOn(descriptors, (id) => reading.states.get(id)?.name));
    this.#where = excerpt(state);
  }

  /** Runs `work`, or else names the element as left out. */
  trying<T>(tag: Tag, work: () => T): T | undefined {
    const problems: Diagnostic[] = [];
    const result = attempt(problems, work);
    if (problems.length > 0 && tag.name !== "log") {
      this.#reading.draft.omit(`<${tag.name}> in ${this.#where}`, tag, problems[0].message);
    }
    return result;
  }

  /** The same, for an element that is written as text in our language, which the translator may have refused. */
  taking<T>(tag: Tag, work: () => T): T | undefined {
    return this.trying(tag, () => {
      this.#expectAccepted(tag);
      return work();
    });
  }

  #expectAccepted({ start }: Tag): void {
    const reason = this.#reading.refusals.get(start);
    if (reason) throw unreadable(reason);
  }

  leaveOut(tag: Tag): void {
    this.taking(tag, () => {
      throw unreadable("");
    });
  }

  /** What cannot be read of it is a free choice. */
  guard(tag: Tag): string | undefined {
    const { draft, data } = this.#reading;
    const source = attribute(tag, "cond");
    if (source === undefined) return undefined;
    const free = (text: string, { diagnostic }: Pick<Mistake, "diagnostic">): Expression => {
      const guard = `guard ${excerpt(text)} in ${this.#where}`;
      if (/\+\+|--|(?<![=!<>])=(?![=>])/.test(text))
        draft.omit(`what the ${guard} changes`, tag, "It is a free choice.");
      else draft.loosen(`The ${guard} is a free choice. ${diagnostic.message}`, tag);
      const taken = [...data.variables.values()].some(({ name }) => name === text);
      const name = variableName(text) === text && !taken ? text : quoted(text.replace(/\s+/g, " "));
      return { kind: "name", name, operands: [], origin: NOWHERE };
    };
    const problems: Diagnostic[] = [];
    const test = attempt(problems, () => {
      this.#expectAccepted(tag);
      return this.#script.test(parseScript(source), (node, mistake) => free(sourceOf(source, node), mistake));
    });
    return print(test ?? free(source, { diagnostic: problems[0] }));
  }

  actions(tags: Tag[]): Phrase[] {
    return tags.flatMap((at) => {
      const text = isDecoration(at)
        ? undefined
        : this.taking(at, () => {
            const action = this.#action(at);
            if (action.length > MAX_LENGTH) throw unreadable("It is too long.");
            return action;
          });
      return text ? [{ text, at }] : [];
    });
  }

  #block(tags: Tag[]): string[] {
    return this.actions(tags).map(({ text }) => text);
  }

  #expression(tag: Tag, name: string, wanted?: Type): Expression {
    const source = attribute(tag, name);
    if (source === undefined) throw unreadable(`It has no ${name}.`);
    return this.#script.value(parseScript(source), wanted);
  }

  /** What `<data>`, `<assign>` or `<content>` holds: its `expr`, or else its text, as JSON or as a string. */
  valueIn(tag: Tag, wanted?: Type): Expression | undefined {
    if (attribute(tag, "src")) throw unreadable("It loads another file.");
    if (tag.children.some((child) => !isDecoration(child))) throw unreadable("It holds XML.");
    const source = attribute(tag, "expr") ?? tag.text.trim();
    if (/^(?:|null|undefined)$/.test(source)) return undefined;
    const isScript = attribute(tag, "expr") || /^(?:[[{"']|-?[\d.]+$|true$|false$)/.test(source);
    return isScript ? this.#script.value(parseScript(source), wanted) : constant(source.replace(/\s+/g, " "));
  }

  /** What `<send>` or `<donedata>` carries. */
  payload(tag: Tag): Expression | undefined {
    const [content] = childrenNamed(tag, "content");
    if (content) return this.valueIn(content);
    const pairs = [
      ...(attribute(tag, "namelist")?.split(/\s+/) ?? []).map((name): [string, Expression] => [
        name,
        this.#script.value(parseScript(name)),
      ]),
      ...childrenNamed(tag, "param").map((param): [string, Expression] => [
        attribute(param, "name") ?? "",
        this.#expression(param, attribute(param, "location") ? "location" : "expr"),
      ]),
    ];
    return pairs.length > 0 ? record(pairs) : undefined;
  }

  #action(tag: Tag): string {
    const { data } = this.#reading;
    switch (tag.name) {
      case "raise":
        return this.#cases(tag, "event", (event) => this.#raise(event, undefined));
      case "send":
        return this.#send(tag);
      case "cancel":
        return this.#cases(tag, "sendid", (id) => (data.sendIds.has(id) ? `cancel ${this.#sendId(id)}` : ""));
      case "assign":
        return this.#assign(tag);
      case "if":
        return this.#if(tag);
      case "foreach":
        return this.#foreach(tag);
      case "log":
        return this.#log(tag);
      default:
        throw unreadable("");
    }
  }

  /** An action for the value of an attribute, or for each value that its `expr` twin can have. */
  #cases(tag: Tag, name: string, action: (value: string) => string, absent?: string): string {
    if (!attribute(tag, `${name}expr`)) {
      const value = attribute(tag, name) ?? absent;
      if (value === undefined) throw unreadable(`It has no ${name}.`);
      return action(value);
    }
    const given = this.#expression(tag, `${name}expr`);
    if (given.kind === "literal") return action(String(given.value));
    const type = typeOf(given);
    if (type.kind !== "enum") throw unreadable(`Its ${name}expr is not one of a few known strings.`);
    return [...type.values]
      .map((value) => [print(operation("==", given, constant(value))), value && action(value)])
      .flatMap(([test, text]) => (text ? [`if (${test}) { ${text} }`] : []))
      .join(" else ");
  }

  #raise(event: string, payload: Expression | undefined): string {
    this.#reading.data.raise(event, payload);
    return `raise ${message(event, payload)}`;
  }

  /** In our language an event's name is also its id, so a real id must differ from those. */
  #sendId(id: string): string {
    const { sendIds, anonymous } = this.#reading.data;
    const taken = new Set(anonymous);
    for (const other of sendIds) {
      const name = freshName(variableName(other), taken);
      if (other === id) return name;
      taken.add(name);
    }
    return id;
  }

  #send(tag: Tag): string {
    const { data } = this.#reading;
    const [target, id] = [attribute(tag, "target"), attribute(tag, "id")];
    const computed = ["targetexpr", "typeexpr", "idlocation"].find((name) => attribute(tag, name));
    if (computed) throw unreadable(`It has ${computed}.`);
    if (!PROCESSOR.test(attribute(tag, "type") ?? "scxml")) throw unreadable("It uses another event processor.");
    if (target && target !== "#_internal" && target !== "#_parent") throw unreadable(`It goes to ${excerpt(target)}.`);
    const payload = this.payload(tag);
    const send = (event: string, delay: number): string => {
      const now = target === "#_parent" ? `send ${message(event, payload)}` : this.#raise(event, payload);
      if (target && delay === 0) return now;
      if (id) data.sendIds.add(id);
      else data.anonymous.add(event);
      const name = id && this.#sendId(id);
      return `${now} after ${showDuration(delay)}${name && name !== event ? ` as ${name}` : ""}`;
    };
    return this.#cases(tag, "event", (event) =>
      this.#cases(tag, "delay", (delay) => send(event, millisecondsOf(delay)), "0"),
    );
  }

  #assign(tag: Tag): string {
    const { data } = this.#reading;
    const location = this.#expression(tag, "location");
    const [variable] = variablesIn(location);
    if (!variable || variable.declared) throw unreadable("Its location is not a variable.");
    const whole = location.kind === "variable";
    const value = this.valueIn(tag, whole ? data.typeShown(variable) : typeOf(location));
    if (!value) throw unreadable("A variable cannot be null or undefined.");
    if (!whole) data.expectUnshared(variable);
    const path = (part: Expression): Expression =>
      part.kind === "variable"
        ? { kind: "name", name: variable.name, operands: [], origin: NOWHERE }
        : { ...part, operands: part.operands.map((operand, i) => (i === 0 ? path(operand) : operand)) };
    const changed = assignment(path(location), value, NOWHERE).value;
    data.assign(
      variable,
      rewrite(changed, (part) => (part.kind === "name" ? read(variable) : undefined)),
      value,
    );
    return printAssignment(location, value);
  }

  #if(tag: Tag): string {
    const branches = [{ opener: tag, body: [] as Tag[] }];
    for (const child of tag.children) {
      if (child.name === "elseif" || child.name === "else") branches.push({ opener: child, body: [...child.children] });
      else branches.at(-1)!.body.push(child);
    }
    const tests = branches.map(({ opener }, i) =>
      opener.name === "else" && i === branches.length - 1
        ? ""
        : `if (${print(this.#script.test(parseScript(attribute(opener, "cond") ?? "")))}) `,
    );
    const bodies = branches.map(({ body }) => this.#block(body).join("; "));
    const needed = bodies.slice(0, bodies.findLastIndex(Boolean) + 1);
    return needed.map((body, i) => `${tests[i]}{ ${body && `${body} `}}`).join(" else ");
  }

  #foreach(tag: Tag): string {
    const { data } = this.#reading;
    const array = this.#expression(tag, "array");
    const type = expectKind(array, "list");
    if (!type || type.min !== type.max) throw unreadable("Its array has no fixed length.");
    const [item, index] = ["item", "index"].map((name) => {
      const word = attribute(tag, name);
      if (word && parseScript(word).type !== "Identifier") throw unreadable(`Its ${name} is not a name.`);
      return word ? data.declare(word) : undefined;
    });
    if (!item) throw unreadable("It has no item.");
    const at = (i: number): Expression => (array.kind === "list" ? array.operands[i] : itemAt(array, constant(i)));
    if (type.min > 0) data.assign(item, itemAt(array, constant(0)));
    if (index) data.assign(index, firstValue({ kind: "int", min: 0, max: 0 }));
    // The loop runs over a copy, which an unrolled one does not have.
    const changes = (inner: Tag): string[] => [
      ...["location", "item", "index"].flatMap((name) => attribute(inner, name)?.split(/[.[]/, 1) ?? []),
      ...inner.children.flatMap(changes),
    ];
    if (changes(tag).some((name) => variablesIn(array).includes(data.variables.get(name)!))) {
      throw unreadable("It changes its own array.");
    }
    const body = this.#block(tag.children);
    return Array.from({ length: type.min }, (_, i) =>
      [`${item.name} = ${print(at(i))}`, ...(index ? [`${index.name} = ${i}`] : []), ...body].join("; "),
    ).join("; ");
  }

  #log(tag: Tag): string {
    const [label, source] = [attribute(tag, "label"), attribute(tag, "expr")];
    const isText = (node: Node): boolean =>
      node.type === "BinaryExpression" && node.operator === "+"
        ? isText(node.right) || isText(node.left)
        : node.type === "Literal" && typeof node.value === "string";
    // `'x is ' + x` is two things to print.
    const parts = (node: Node): string[] => {
      if (!isText(node)) return [print(this.#script.value(node))];
      if (node.type === "BinaryExpression") return [...parts(node.left), ...parts(node.right)];
      return node.type === "Literal" && String(node.value).trim() ? [quoted(String(node.value).trim())] : [];
    };
    if (source && source.length > 2000) return "";
    const printed = [...(label ? [quoted(label)] : []), ...(source ? parts(parseScript(source)) : [])];
    return printed.length > 0 ? `log(${printed.join(", ")})` : "";
  }
}

const message = (event: string, payload: Expression | undefined): string =>
  `${spellEvent(event)}${!payload ? "" : payload.kind === "tuple" && !payload.fields ? print(payload) : `(${print(payload)})`}`;

/** `r = {...r, f: e}` is written `r.f = e`, and likewise for a list. */
function printAssignment(location: Expression, value: Expression): string {
  const [whole, ...rest] = value.operands;
  if (whole && print(whole) === print(location)) {
    if (value.kind === "with") return printAssignment({ ...value, kind: "field", operands: [whole] }, rest[0]);
    if (value.kind === "apply" && value.builtin === "replace") return printAssignment(itemAt(whole, rest[0]), rest[1]);
  }
  return `${print(location)} = ${print(value)}`;
}
