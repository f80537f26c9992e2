import { perWidth, unroll } from "./generate.ts";

/** The arrays of a store. Nothing else is needed to look a state up. */
export interface Tables {
  count: number;
  /** The states, in the order in which they came. */
  states: Int32Array;
  /**
   * Open addressing, from the high bits of a hash. A slot is zero, or holds a state's number plus one in its low `bits`
   * bits, under the rest of the hash.
   */
  slots: Int32Array;
  bits: number;
  /** Whole states that were met lately, one for each hash. Most duplicates end here, within the processor's cache. */
  recent: Int32Array;
  recentMask: number;
}

export interface Probing {
  /** The number of a state, which is added if it is new. */
  intern(tables: Tables, words: Int32Array, at: number): number;
  /** Adds those of the states from `from` to `to` that are new, in order. */
  addAll(tables: Tables, words: Int32Array, from: number, to: number): void;
  /** Enters stored states into slots that lack them. */
  index(tables: Tables, from: number, to: number): void;
}

/** The most states that `addAll` and `index` take at once. */
export const PROBE_RUN = 2048;

/**
 * The store's loops, with the words of a state in locals. Slots are read once without a branch before they are
 * probed, so that the cache misses of a whole run overlap.
 */
export const probing = perWidth<Probing>((width) => {
  const load = (array: string): string => unroll(width, (w) => `const w${w} = ${array}[at + ${w} | 0];`);
  const save = (array: string): string => unroll(width, (w) => `${array}[to + ${w} | 0] = w${w};`);
  const difference = (array: string): string => unroll(width, (w) => `${array}[to + ${w} | 0] ^ w${w}`, "|");
  const hash = `let hash = 0;
    ${unroll(width, (w) => `hash = Math.imul(hash ^ w${w}, 0x9e3779b1 | 0); hash ^= hash >>> 15;`)}
    hash = Math.imul(hash, 0x85ebca6b | 0); hash ^= hash >>> 16;`;
  const open = `const { states, slots } = tables, bits = tables.bits | 0, shift = 32 - bits, mask = ~(-1 << bits);
    let count = tables.count | 0;`;
  const touch = `let touched = 0;
    for (let i = 0; i < kept; i++) touched |= slots[hashes[i] >>> shift];
    hashes[${PROBE_RUN}] = touched;`;
  const probe = `let found;
    for (let slot = hash >>> shift | 0; ; slot = slot + 1 & mask) {
      const entry = slots[slot];
      if (entry === 0) {
        const to = Math.imul(count, ${width});
        ${save("states")}
        found = count;
        count = count + 1 | 0;
        slots[slot] = hash << bits | count;
        break;
      }
      if (((entry ^ hash << bits) & ~mask) !== 0) continue;
      found = (entry & mask) - 1 | 0;
      const to = Math.imul(found, ${width});
      if ((${difference("states")}) === 0) break;
    }`;
  return `const hashes = new Int32Array(${PROBE_RUN + 1}), offsets = new Int32Array(${PROBE_RUN});
  return {
    intern(tables, words, at) {
      ${open} ${load("words")} ${hash} ${probe}
      tables.count = count;
      return found;
    },
    addAll(tables, words, first, last) {
      ${open}
      const recent = tables.recent, recentMask = tables.recentMask | 0, end = Math.imul(last, ${width});
      let kept = 0;
      for (let at = Math.imul(first, ${width}); at < end; at = at + ${width} | 0) {
        ${load("words")} ${hash}
        const to = Math.imul(hash & recentMask, ${width}), differs = ${difference("recent")};
        ${save("recent")}
        hashes[kept] = hash;
        offsets[kept] = at;
        kept = kept + ((differs | 0 - differs) >>> 31) | 0;
      }
      ${touch}
      for (let i = 0; i < kept; i++) {
        const hash = hashes[i], at = offsets[i];
        ${load("words")} ${probe}
      }
      tables.count = count;
    },
    index(tables, first, last) {
      ${open}
      const kept = last - first | 0;
      for (let i = 0; i < kept; i++) {
        const at = Math.imul(first + i, ${width});
        ${load("states")} ${hash}
        hashes[i] = hash;
      }
      ${touch}
      for (let i = 0; i < kept; i++) {
        let slot = hashes[i] >>> shift | 0;
        while (slots[slot] !== 0) slot = slot + 1 & mask;
        slots[slot] = hashes[i] << bits | first + i + 1;
      }
    },
  };`;
});
