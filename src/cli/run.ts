import { omissionsOf } from "../checks/analysis.ts";
import { type GivenEvent, runEvents } from "../checks/run-events.ts";
import { constantExpressionOf } from "../formats/scxml/ecmascript.ts";
import { field, isNull, type Json, parseJson, stringOf } from "../formats/xstate/json.ts";
import { attempt, type Diagnostic, Mistake, positionAt } from "../language/diagnostic.ts";
import { showDuration } from "../language/duration.ts";
import { evaluate } from "../language/evaluate.ts";
import { didYouMean } from "../language/names.ts";
import { MAX_INT } from "../language/type.ts";
import { showMessage, type Value } from "../language/value.ts";
import { MAX_SIZE } from "../model/file/format.ts";
import { inFile } from "../model/file/source-map.ts";
import { Input, readArgument } from "./input.ts";
import { EXIT, Refused, type Report } from "./report.ts";

const FIELDS = ["event", "data", "afterMs"];

const wrong = (message: string, at: Json): Mistake => new Mistake("bad-events", message, inFile(at));

function payloadOf(data: Json | undefined): Value | undefined {
  if (!data || isNull(data) || data.fields?.size === 0) return undefined;
  const problems: Diagnostic[] = [];
  const value = attempt(problems, () => evaluate(constantExpressionOf(data.node), new Map()));
  if (value === undefined) throw wrong(problems[0].message, data);
  // A message carries no list, so an array is its several values.
  return Array.isArray(value) ? { items: value } : value;
}

function eventOf(json: Json): GivenEvent {
  const event = stringOf(field(json, "event"));
  if (!event) throw wrong('Each item needs an "event", as in { "event": "pay" }.', json);
  for (const [key, at] of json.fields!) {
    const hint = didYouMean(key, FIELDS);
    if (hint && !FIELDS.includes(key)) throw wrong(`An event has no "${key}".${hint}`, at);
  }
  const delay = field(json, "afterMs");
  const afterMs = !delay || isNull(delay) ? 0 : delay.scalar;
  if (typeof afterMs !== "number" || !Number.isInteger(afterMs) || afterMs < 0 || afterMs > MAX_INT) {
    throw wrong(`"afterMs" must be a whole number from 0 to ${MAX_INT}.`, delay!);
  }
  return { event, data: payloadOf(field(json, "data")), afterMs };
}

function readEvents(file: string, report: Report): GivenEvent[] {
  const bytes = readArgument(file, report);
  if (bytes.length > MAX_SIZE)
    throw report.refuse("too-large", `Events may be at most ${MAX_SIZE / 2 ** 20} MB.`, file);
  const text = new TextDecoder().decode(bytes);
  const problems: Diagnostic[] = [];
  const events = attempt(problems, () => {
    const json = parseJson(text);
    if (!json.items) throw wrong('Events are a list, as in [{ "event": "pay" }].', json);
    return json.items.map(eventOf);
  });
  if (events) return events;
  const [{ origin, ...problem }] = problems;
  report.add({ ...problem, file, ...positionAt(text, origin.span!.start) });
  throw new Refused();
}

export function run(file: string, options: { events: string }, report: Report): number {
  const input = new Input(file, report);
  const { project } = input;
  if (project.charts.length === 0) throw report.refuse("no-chart", "There is no statechart to run.", input.file);
  const events = readEvents(options.events, report);
  const { diagnostics, ...configurations } = runEvents(project, events);
  Object.assign(report.data, configurations);
  const { initial, steps, final } = configurations;
  const rows: [string, string[]][] = steps.map(({ configuration }, i) => {
    const { event, data, afterMs } = events[i];
    return [`${showMessage(event, data)}${afterMs ? ` after ${showDuration(afterMs)}` : ""}`, configuration];
  });
  const lines = [["(start)", initial], ...rows, ["(end)", final]] as const;
  const width = Math.min(
    40,
    lines.reduce((most, [cause]) => Math.max(most, cause.length), 0),
  );
  for (const [cause, states] of lines)
    if (states.length > 0) report.say(`${cause.padEnd(width)}  ${states.join(", ")}`);
  input.accept([...project.charts.flatMap(omissionsOf), ...diagnostics]);
  return EXIT.passed;
}
