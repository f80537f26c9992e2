import type { Variable } from "../language/expression.ts";
import { sameValue, type Value } from "../language/value.ts";
import type { Definition } from "./tree.ts";

/** A call within a step, and what has been taken from the step's queues since. */
export interface Lap {
  definition: Definition;
  values: Value[];
  taken: { queue: Variable; item: Value }[];
}

/**
 * Whether a step that calls the same definition again can run that lap for ever, though its queues grow. It can if all
 * else is the same, and each lap would take the same items as the first. Two periodic sequences that agree for the sum
 * of their periods agree for good.
 */
export function repeats({ definition, values: before, taken }: Lap, after: Value[]): boolean {
  return definition.parameters.every((parameter, i) => {
    if (!parameter.fifo) return sameValue(before[i], after[i]);
    const [first, last] = [before[i], after[i]] as Value[][];
    if (last.length < first.length) return false;
    const used = taken.flatMap(({ queue, item }) => (queue === parameter ? [item] : []));
    const added = [...used, ...last].slice(first.length);
    const stream = [...first, ...added, ...added];
    return used.length === 0 || stream.every((item, n) => sameValue(item, used[n % used.length]));
  });
}
