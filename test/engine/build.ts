// Shorthand for writing networks by hand.

export const range = (count) => Array.from({ length: count }, (_, i) => i);

export const lazy = (row) => ({ kind: "table", lts: { row } });
export const table = (...rows) => lazy((state) => rows[state]);
export const relabel = (part, images) => ({ kind: "relabel", part, images });
export const parallel = (parts, groups) => ({ kind: "parallel", parts, groups });
export const interleave = (parts) => parallel(parts, () => parts.map((_, i) => [i]));
export const lockstep = (parts) => parallel(parts, () => [range(parts.length)]);
export const cycle = (size, event) => lazy((state) => [event, (state + 1) % size]);

export const read = (variable) => ({ op: "read", variable });
export const op = (left, op, right) => ({ op, left, right });
export const variable = (min, max, scratch = false) => ({ min, max, scratch });
export const sequence = (...commands) => ({ kind: "sequence", commands });
export const assign = (variable, value) => ({ kind: "assign", variable, value });
export const label = (event) => ({ kind: "label", event });
export const goto = (block) => ({ kind: "goto", block });
export const choose = (...options) => ({ kind: "choose", options });
export const pick = (variable, min, max, body = sequence()) => ({ kind: "pick", variable, min, max, body });
export const BLOCKED = { kind: "blocked" };
export const FAULT = { kind: "fault" };
export const when = (test, yes, no = BLOCKED) => ({ kind: "if", test, yes, no });
export const increment = (variable) => assign(variable, op(read(variable), "+", 1));

/** By default each block is a rule. */
export function commands(variables, blocks, rules = blocks.map((_, i) => [i]), start = []) {
  return { kind: "commands", variables, blocks, rules, start };
}
