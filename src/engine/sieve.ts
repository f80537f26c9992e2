import { allocate } from "./budget.ts";
import { perWidth, unroll } from "./generate.ts";
import { BATCH_TRANSITIONS, type Batch } from "./space.ts";

/** In a state whose bits under `mask` are `value`, there is a transition that inverts the bits of `change`. */
export interface GroundRule {
  event: number;
  mask: Int32Array;
  value: Int32Array;
  change: Int32Array;
}

/** The event of a rule that marks the states for which the other rules are not the whole truth. */
export const UNKNOWN = -1;

/**
 * Finds the enabled ones among ground rules without testing each. Every byte of a state selects the set of rules that
 * it allows, as a row of bits, and the rules in all of those sets are enabled.
 */
export class Sieve {
  /** Words in a set of rules. */
  readonly span: number;
  /** A set for each byte of the state and each value of that byte. */
  readonly allowed: Int32Array;
  /** For each rule, its event and its change. */
  readonly effects: Int32Array;
  private readonly sift: Sift;

  constructor(
    rules: GroundRule[],
    readonly width: number,
  ) {
    const span = Math.ceil(rules.length / 32);
    this.span = span;
    this.sift = sift(width);
    this.effects = allocate(rules.length * (width + 1));
    this.allowed = allocate(4 * width * 256 * span);
    // For each bit of the state and each of its two values, the rules that it rules out.
    const barred = allocate(32 * width * 2 * span);
    const all = allocate(span);
    rules.forEach(({ event, mask, value, change }, rule) => {
      this.effects[rule * (width + 1)] = event;
      this.effects.set(change, rule * (width + 1) + 1);
      all[rule >> 5] |= 1 << rule;
      for (let word = 0; word < width; word++)
        for (let rest = mask[word]; rest !== 0; rest &= rest - 1) {
          const bit = 31 - Math.clz32(rest & -rest);
          barred[(2 * (32 * word + bit) + ((~value[word] >> bit) & 1)) * span + (rule >> 5)] |= 1 << rule;
        }
    });
    for (let byte = 0; byte < 4 * width; byte++) this.tabulate(byte, all, barred);
  }

  /** As `Space.expand`, but it also stops before a state that is `UNKNOWN`. */
  expand(states: Int32Array, from: number, to: number, batch: Batch): number {
    batch.reserve(BATCH_TRANSITIONS + 32 * this.span);
    return this.sift(this, states, from, to, batch);
  }

  /** Each bit doubles the part of the byte's table that is filled. */
  private tabulate(byte: number, all: Int32Array, barred: Int32Array): void {
    const { allowed, span } = this;
    const table = byte * 256 * span;
    allowed.set(all, table);
    for (let bit = 0; bit < 8; bit++) {
      const byZero = 2 * (8 * byte + bit) * span;
      const filled = span << bit;
      for (let set = table; set < table + filled; set += span)
        for (let i = 0; i < span; i++) {
          allowed[set + filled + i] = allowed[set + i] & ~barred[byZero + span + i];
          allowed[set + i] &= ~barred[byZero + i];
        }
    }
  }
}

type Sift = (sieve: Sieve, states: Int32Array, from: number, to: number, batch: Batch) => number;

const sift = perWidth<Sift>(
  (width) => `return (sieve, states, from, to, batch) => {
    const { allowed, effects } = sieve, span = sieve.span | 0, { targets, events, ends } = batch;
    let count = 0, state = from | 0;
    for (; state < to && count < ${BATCH_TRANSITIONS}; state++) {
      const at = Math.imul(state, ${width});
      ${unroll(width, (w) => `const w${w} = states[at + ${w} | 0];`)}
      ${unroll(4 * width, (b) => `const b${b} = Math.imul(w${b >> 2} >>> ${8 * (b & 3)} & 255 | ${256 * b}, span);`)}
      for (let i = 0; i < span; i++) {
        let enabled = ${unroll(4 * width, (b) => `allowed[b${b} + i | 0]`, "&")};
        while (enabled !== 0) {
          const lowest = enabled & 0 - enabled;
          enabled ^= lowest;
          const effect = Math.imul(i << 5 | 31 ^ Math.clz32(lowest), ${width + 1}), event = effects[effect];
          if (event === ${UNKNOWN}) {
            batch.count = state === from ? 0 : ends[state - from - 1];
            return state;
          }
          const target = Math.imul(count, ${width});
          ${unroll(width, (w) => `targets[target + ${w} | 0] = w${w} ^ effects[effect + ${w + 1} | 0];`)}
          events[count] = event;
          count = count + 1 | 0;
        }
      }
      ends[state - from] = count;
    }
    batch.count = count;
    return state;
  };`,
);
