import { attribute, childrenNamed, type Tag } from "./xml.ts";

const EXPRESSIONS = ["cond", "expr", "array", "namelist", "location", "eventexpr", "delayexpr", "sendidexpr"];

const wordsOf = (tag: Tag, name: string): string[] => attribute(tag, name)?.split(/\s+/) ?? [];

/** Follows a document's transitions, whatever their events and guards, as far as a variable has not been assigned. */
export function mayReadUnset(root: Tag, states: Tag[], id: string): boolean {
  const byId = new Map(states.map((state) => [attribute(state, "id"), state]));
  const parents = new Map([root, ...states].flatMap((parent) => parent.children.map((child) => [child, parent])));
  let read = false;
  /** Whether the variable is surely assigned after these have run. */
  const assigns = (tags: Tag[]): boolean =>
    tags.some((tag) => {
      if (tag.name === "log") return false;
      const whole = tag.name === "assign" && attribute(tag, "location") === id;
      const texts = EXPRESSIONS.map((name) => (whole && name === "location" ? "" : (attribute(tag, name) ?? "")));
      read ||= texts.some((text) => text.match(/'[^']*'|"[^"]*"|[\p{L}\d_$][\p{L}\d_$.]*/gu)?.some(isUse));
      if (attribute(tag, "item") === id || attribute(tag, "index") === id) return false;
      const starts = tag.children.flatMap(({ name }, i) => (i === 0 || name === "else" || name === "elseif" ? i : []));
      for (const [i, start] of starts.entries()) assigns(tag.children.slice(start, starts[i + 1]));
      return whole;
    });
  const isUse = (word: string): boolean => word.split(".")[0] === id;
  const bodyOf = (tag: Tag, name: string): Tag[] => childrenNamed(tag, name).flatMap(({ children }) => children);

  /** The states that may be active, and of those the ones that may be entered by default. */
  const [active, entered] = [new Set([root]), new Set([root])];
  const enter = (tag: Tag | undefined): void => {
    if (tag) entered.add(tag);
    for (let at = tag; at; at = parents.get(at)) active.add(at);
  };
  const follow = (transition: Tag): void => {
    assigns([{ ...transition, children: [] }]);
    if (!assigns(transition.children)) for (const target of wordsOf(transition, "target")) enter(byId.get(target));
  };
  for (const tag of [root, ...states]) assigns(bodyOf(tag, "datamodel"));
  for (let size = 0; size < active.size + entered.size; ) {
    size = active.size + entered.size;
    for (const tag of active) {
      if (assigns(bodyOf(tag, "onentry"))) continue;
      assigns([...bodyOf(tag, "donedata"), ...bodyOf(tag, "onexit")]);
      childrenNamed(tag, "transition").forEach(follow);
      const children = childrenNamed(tag, "state", "parallel", "final");
      if (tag.name === "parallel") children.forEach(enter);
      if (!entered.has(tag)) continue;
      const [arrows, named] = [bodyOf(tag, "initial"), wordsOf(tag, "initial")];
      arrows.forEach(follow);
      for (const name of named) enter(byId.get(name));
      if (arrows.length + named.length === 0) enter(children[0]);
    }
  }
  return read;
}
