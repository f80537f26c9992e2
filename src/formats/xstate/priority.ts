import { matches } from "../../language/label.ts";
import { isEvent, isIn } from "../scxml/spelling.ts";
import { kindOf, type StateNode } from "./tree.ts";

/** A transition, as far as it matters to which others fire. */
export interface Handler {
  node: StateNode;
  /** As in `on`, and empty for `always`. A timer and `onDone` have none, since no other state hears them. */
  key?: string;
  tests: string[];
  targetless: boolean;
}

const hears = (key: string, event: string): boolean =>
  key.endsWith(".*") || key === "*" ? matches(key.replace(/\.\*$/, ""), event) : key === event;

function inRegionOf({ parent }: StateNode, outer: StateNode, crossed = false): boolean {
  const past = crossed || (!!parent && kindOf(parent) === "parallel");
  return !!parent && (parent === outer ? past : inRegionOf(parent, outer, past));
}

/**
 * In XState an event that one region takes goes no further. For us another region passes it outwards, and the outer
 * transition fires too unless both leave states. These tests keep it from doing so.
 */
export function unlessTakenWithin(outer: Handler, handlers: Handler[], events: string[]): string[] {
  const { key, node, targetless } = outer;
  if (key === undefined || node.children.size === 0) return [];
  const heard = key === "" ? [""] : events.filter((event) => hears(key, event));
  const tests = handlers.flatMap((inner) => {
    if (inner.key === undefined || !(targetless || inner.targetless) || !inRegionOf(inner.node, node)) return [];
    const shared = heard.filter((event) => (event === "" ? inner.key === "" : hears(inner.key!, event)));
    const occasions = shared.length === heard.length ? [[]] : shared.map((event) => [isEvent(event)]);
    return occasions.map((occasion) => [isIn(inner.node.state!.name), ...occasion, ...inner.tests]);
  });
  return [...new Set(tests.map((parts) => (parts.length === 1 ? `!${parts[0]}` : `!(${parts.join(" && ")})`)))];
}
