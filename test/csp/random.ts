import fc from "fast-check";

/** What the random processes may name. */
export const PRELUDE = `
channel a, b, c
channel d, e : {0..1}
Loop = a -> Loop
Flip(x) = d!x -> Flip(1 - x) [] b -> SKIP
`;

const event = fc.constantFrom("a", "b", "c", "d.0", "d.1", "e.0");
export const events = fc.oneof(
  fc.uniqueArray(event, { maxLength: 4 }).map((some) => `{${some}}`),
  fc.constantFrom("{| d |}", "Events", "diff(Events, {| a, d |})"),
);

const binary = fc.oneof(
  fc.constantFrom("[]", "|~|", ";", "|||", "/\\", "[>", "[ d <-> e ]", "[ a <-> b ]"),
  events.map((set) => `[| ${set} |]`),
  events.map((set) => `[| ${set} |>`),
  fc.tuple(events, events).map(([left, right]) => `[ ${left} || ${right} ]`),
);

/** The text of a finite-state process, in brackets. */
export function processes(depth: number): fc.Arbitrary<string> {
  const leaf = fc.constantFrom(
    "STOP",
    "SKIP",
    "a -> SKIP",
    "b -> STOP",
    "Loop",
    "Flip(0)",
    "CHAOS({c})",
    "e?x -> d!x -> SKIP",
  );
  if (depth === 0) return leaf.map((text) => `(${text})`);
  const part = processes(depth - 1);
  const renaming = fc.constantFrom("[[ a <- b ]]", "[[ a <- b, a <- c, b <- a ]]", "[[ d <- e ]]");
  const form = fc.oneof(
    leaf.map((text) => [text]),
    fc.tuple(fc.oneof(event, fc.constantFrom("d?x", "e$x")), fc.constant("->"), part),
    { weight: 5, arbitrary: fc.tuple(part, binary, part) },
    fc.tuple(part, fc.constant("\\"), events),
    fc.tuple(part, renaming),
  );
  return form.map((words) => `(${words.join(" ")})`);
}
