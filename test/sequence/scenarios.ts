import fc from "fast-check";
import { newId } from "../../src/model/project.ts";

const word = fc.stringMatching(/^[a-z]{1,30}$/);

const interactions = (lifelines, depth) => {
  const end = fc.constantFrom(...lifelines.map(({ id }) => id));
  const message = fc.record({ from: end, to: end, label: word }).map((m) => ({ kind: "message", id: newId(), ...m }));
  if (depth === 0) return fc.array(message, { maxLength: 3 });
  const operand = fc.record({ guard: word, interactions: interactions(lifelines, depth - 1) });
  const alt = fc
    .array(operand, { minLength: 1, maxLength: 3 })
    .map((operands) => ({ kind: "alt", id: newId(), operands: operands.map((each) => ({ id: newId(), ...each })) }));
  return fc.array(fc.oneof(message, message, alt), { maxLength: 4 });
};

/** Random sequence diagrams, with fragments up to three deep. */
export const scenarios = fc.uniqueArray(word, { minLength: 1, maxLength: 5 }).chain((names) => {
  const lifelines = names.map((name) => ({ id: newId(), name }));
  return interactions(lifelines, 3).map((list) => ({ id: newId(), name: "Sample", lifelines, interactions: list }));
});
