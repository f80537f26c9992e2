import { freshName } from "../../language/names.ts";
import { MAX_INT } from "../../language/type.ts";
import type { State } from "../../model/project.ts";
import { oneLine } from "../scxml/spelling.ts";
import { entriesOf, field, type Json, listOf, stringOf } from "./json.ts";

export interface StateNode {
  json: Json;
  /** The keys that lead to it from the root. */
  path: string[];
  parent?: StateNode;
  children: Map<string, StateNode>;
  /** The root has one only if it has behaviour of its own. */
  state?: State;
}

export function nodeOf(json: Json, path: string[], parent?: StateNode): StateNode {
  const node: StateNode = { json, path, parent, children: new Map() };
  for (const [key, inner] of entriesOf(field(json, "states")))
    node.children.set(key, nodeOf(inner, [...path, key], node));
  return node;
}

export const preOrder = (node: StateNode): StateNode[] => [node, ...[...node.children.values()].flatMap(preOrder)];

export const within = (node: StateNode | undefined, outer: StateNode): boolean =>
  node !== undefined && (node === outer || within(node.parent, outer));

export function kindOf({ json, children }: StateNode): State["kind"] {
  const [type, history] = [stringOf(field(json, "type")), field(json, "history")?.scalar];
  if (children.size > 0) return type === "parallel" || field(json, "parallel")?.scalar ? "parallel" : "state";
  if (type === "history" || history) return history === "deep" ? "deepHistory" : "history";
  return type === "final" ? "final" : "state";
}

/** What is called `x`, or is `{ type: "x" }`. */
export const typeName = (json: Json | undefined): string | undefined =>
  stringOf(json) ?? stringOf(field(json, "type", "name"));

/** Those that actions raise. */
export const eventsIn = (json: Json): string[] => [
  ...listOf(field(json, "event")).flatMap((event) => typeName(event) ?? []),
  ...(json.items ?? [...(json.fields?.values() ?? [])]).flatMap(eventsIn),
];

/** A key that several states have is followed by the parent's: `green (north)`. */
export function namesOf(nodes: StateNode[]): string[] {
  const uses = new Map<string, number>();
  for (const { path } of nodes) uses.set(path.at(-1)!, (uses.get(path.at(-1)!) ?? 0) + 1);
  const taken = new Set<string>();
  return nodes.map(({ path }) => {
    const [key, parent] = path.toReversed();
    const name = freshName(
      oneLine(uses.get(key) === 1 || !parent ? key : `${key} (${parent})`).trim() || "state",
      taken,
    );
    taken.add(name);
    return name;
  });
}

export function millisecondsOf(delay: Json["scalar"]): number | undefined {
  return /^\d+$/.test(String(delay)) && Number(delay) <= MAX_INT ? Number(delay) : undefined;
}

/** The transitions of `on`, by their descriptors: exact ones first, then wildcards from the longest. */
export function handlersOf({ json }: StateNode): [string, Json][] {
  const on = field(json, "on");
  const given = on?.items?.map((item): [string, Json] => [typeName(field(item, "event")) ?? "", item]) ?? entriesOf(on);
  const rank = (key: string): number => (key.endsWith("*") && !on?.items ? 1 / key.length : 0);
  return given.sort(([a], [b]) => rank(a) - rank(b));
}
