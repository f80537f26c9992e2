import { allocate, type Budget, MAX_WORDS } from "./budget.ts";
import { PROBE_RUN, type Probing, probing, type Tables } from "./probing.ts";
import type { Batch } from "./space.ts";

const MAX_LOAD = 0.7;
/** Below this many bits the slots grow fourfold, since memory matters less there than the time to enter every state. */
const SMALL_BITS = 22;
const RECENT_WORDS = 1 << 16;

/** The visited states, each stored once and whole, and numbered in the order in which they came. */
export class Store implements Tables {
  count = 0;
  states: Int32Array = new Int32Array(0);
  slots: Int32Array = new Int32Array(0);
  bits = 0;
  recent: Int32Array = new Int32Array(0);
  recentMask = 0;
  private probing: Probing;
  /** The number of states that the budget has been charged for. */
  private charged = 0;

  constructor(
    public width: number,
    private readonly budget: Budget,
  ) {
    this.probing = probing(width);
  }

  /** The number of the target of a transition, which is added if it is new. */
  intern(batch: Batch, transition: number): number {
    this.reserve(1);
    return this.probing.intern(this, batch.targets, transition * this.width);
  }

  /** Adds the new targets of a batch, in order. The store must not be empty. */
  addAll(batch: Batch): void {
    for (let from = 0; from < batch.count; from += PROBE_RUN) {
      const to = Math.min(from + PROBE_RUN, batch.count);
      this.reserve(to - from);
      if (this.recent.length === 0) this.resetRecent();
      this.probing.addAll(this, batch.targets, from, to);
      this.budget.work(to - from);
    }
  }

  isTarget(state: number, batch: Batch, transition: number): boolean {
    const { width } = this;
    for (let word = 0; word < width; word++)
      if (this.states[state * width + word] !== batch.targets[transition * width + word]) return false;
    return true;
  }

  /** Pads every state with zeros. If a limit interrupts this, states can still be read but no longer added. */
  widen(width: number): void {
    const { states: old, width: oldWidth, count } = this;
    this.budget.claim(4 * this.charged * (width - oldWidth));
    const states = this.allocateStates(count * width);
    for (let state = 0; state < count; state++)
      for (let word = 0; word < oldWidth; word++) states[state * width + word] = old[state * oldWidth + word];
    this.states = states;
    this.width = width;
    this.probing = probing(width);
    this.index(this.bits);
  }

  private reserve(more: number): void {
    const needed = this.count + more;
    if (needed <= this.charged && needed * this.width <= this.states.length) return;
    this.budget.claim(4 * (needed - this.charged) * this.width);
    this.charged = needed;
    if (needed * this.width > this.states.length) {
      const states = this.allocateStates(needed * this.width);
      states.set(this.states.subarray(0, this.count * this.width));
      this.states = states;
    }
    if (needed <= MAX_LOAD * this.slots.length) return;
    const least = Math.max(8, Math.ceil(Math.log2(needed / MAX_LOAD)));
    const roomy = least < SMALL_BITS && 2 ** (least + 5) < this.budget.freeBytes;
    this.index(roomy ? least + 1 : least);
  }

  /** Generous, because pages cost nothing until they are written, while each move copies them all. */
  private allocateStates(words: number): Int32Array {
    return allocate(Math.max(words, Math.min(8 * words, words + Math.floor(this.budget.freeBytes / 4), MAX_WORDS)));
  }

  private index(bits: number): void {
    this.budget.claim(4 * (2 ** bits - this.slots.length));
    this.slots = allocate(2 ** bits);
    this.bits = bits;
    this.recent = new Int32Array(0);
    for (let from = 0; from < this.count; from += PROBE_RUN) {
      this.probing.index(this, from, Math.min(from + PROBE_RUN, this.count));
      this.budget.work(PROBE_RUN);
    }
  }

  /** No pattern of bits is free to mean "empty", so every place starts with the first state. */
  private resetRecent(): void {
    const { width } = this;
    const places = 1 << Math.min(this.bits - 2, 31 - Math.clz32(Math.ceil(RECENT_WORDS / width)));
    const recent = allocate(places * width);
    recent.set(this.states.subarray(0, width));
    for (let filled = width; filled < recent.length; filled *= 2) recent.copyWithin(filled, 0, filled);
    this.recent = recent;
    this.recentMask = places - 1;
  }
}
