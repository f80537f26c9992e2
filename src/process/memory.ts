import type { Command, Variable as Slot } from "../engine/commands.ts";
import type { Holder } from "../language/expression.ts";
import { MAX_INT, type Range, type Type, within } from "../language/type.ts";
import { constant, either, less, NONE, type Packed, select, type Word, word } from "./packing.ts";

/** The bounds that the checker itself puts on what has no declared range. */
export interface Room {
  /** How often each variable or channel has outgrown its bits. */
  widenings: ReadonlyMap<Holder, number>;
  /** No integer is followed further than this from its finite end, or from zero. */
  ceiling: number;
  /** To outgrow its last bound is a fault for these, so that a search shows the way there. */
  traced?: Holder[];
}

/** No list without a declared length is followed past this one. */
export const LIST_CEILING = 64;

export const sequence = (...parts: Command[]): Command => {
  const commands = parts.flatMap((part) => (part.kind === "sequence" ? part.commands : [part]));
  return commands.length === 1 ? commands[0] : { kind: "sequence", commands };
};

export const NOTHING_TO_DO = sequence();

export const BLOCKED: Command = { kind: "blocked" };

export const branch = (test: Word, yes: Command, no = NOTHING_TO_DO): Command =>
  test.min ? yes : test.max ? { kind: "if", test: test.term, yes, no } : no;

/** The part of an integer range that lies within `radius` of its finite end, or of zero. */
export function clamp({ min, max }: Range, radius: number): Range {
  const low = Number.isFinite(min) ? min : Math.max(-MAX_INT, Math.min(max, 0) - radius);
  return { min: low, max: Number.isFinite(max) ? max : Math.min(MAX_INT, Math.max(min, 0) + radius) };
}

/** The engine's variables, and how values are laid out in them. */
export class Memory {
  readonly slots: Slot[] = [];
  /** By the number of a bound, what it limits. */
  readonly bounded: Holder[] = [];
  /** By its code, each name of an enumeration. */
  readonly names: string[] = [];
  readonly #codes = new Map<string, number>();
  readonly #room: Room;
  readonly #slotOf = new Map<Word, { slot: number; outgrown?: Command }>();
  readonly #temporaries: Word[] = [];

  constructor(room: Room) {
    this.#room = room;
  }

  codeOf(name: string): number {
    if (!this.#codes.has(name)) this.#codes.set(name, this.names.push(name) - 1);
    return this.#codes.get(name)!;
  }

  /** One integer variable. `outgrown` is what happens when a value does not fit. */
  word(range: Range, scratch: boolean, outgrown?: Command): Word {
    const slot = this.slots.push({ min: range.min, max: range.max, scratch }) - 1;
    const place = word({ op: "read", variable: slot }, range);
    this.#slotOf.set(place, { slot, outgrown });
    return place;
  }

  slotOf(place: Word): number {
    return this.#slotOf.get(place)!.slot;
  }

  /** Room for the values of a variable or a channel. What has no bound gets little at first. */
  allocate(holder: Holder, scratch: boolean): Packed {
    const { widenings, ceiling } = this.#room;
    const level = 1 + (widenings.get(holder) ?? 0);
    const bound = (widen: boolean): Command => {
      if (!widen && this.#room.traced?.includes(holder)) return { kind: "fault" };
      if (!this.bounded.includes(holder)) this.bounded.push(holder);
      return { kind: "bound", bound: this.bounded.indexOf(holder), widen };
    };
    const lay = (type: Type): Packed => {
      switch (type.kind) {
        case "unknown":
        case "nothing":
          return NONE;
        case "bool":
          return this.word({ min: 0, max: 1 }, scratch);
        case "enum": {
          const codes = [...type.values].map((name) => this.codeOf(name));
          return this.word({ min: Math.min(...codes), max: Math.max(...codes) }, scratch);
        }
        case "int": {
          const radius = Math.min(ceiling, 16 ** level - 1);
          const range = clamp(type, radius);
          return this.word(range, scratch, within(type, range) ? undefined : bound(radius < ceiling));
        }
        case "tuple":
          return { kind: "tuple", items: type.items.map(lay), fields: type.fields };
        case "list": {
          const most = Number.isFinite(type.max) ? type.max : type.min + LIST_CEILING;
          const max = Math.min(most, type.min + 2 ** level);
          const length = this.word({ min: type.min, max }, scratch, max < type.max ? bound(max < most) : undefined);
          return { kind: "list", length, items: Array.from({ length: max }, () => lay(type.item)) };
        }
      }
    };
    return lay(holder.type);
  }

  /**
   * Writes all the values at once; `NONE` clears a place. What lies past the end of a list is cleared too, so that equal
   * values have equal bits. A value is known to lie in its place's type, but not within a bound of the checker's.
   */
  store(...assignments: [place: Packed, value: Packed][]): Command {
    const writes: [Word, Word][] = [];
    const visit = (place: Packed, value: Packed, present: Word): void => {
      if (place === value && present.min) return;
      if (place.kind === "word") {
        const cleared = constant(place.min);
        writes.push([place, value.kind === "word" ? select(present, value, cleared) : cleared]);
      } else if (place.kind !== "none") {
        const length = value.kind === "list" ? select(present, value.length, constant(0)) : constant(0);
        if (place.kind === "list") visit(place.length, value.kind === "list" ? value.length : NONE, present);
        for (const [i, item] of place.items.entries()) {
          visit(
            item,
            ("items" in value && value.items[i]) || NONE,
            place.kind === "list" ? less(constant(i), length) : present,
          );
        }
      }
    };
    for (const [place, value] of assignments) visit(place, value, constant(1));
    const before: Command[] = [];
    const after = writes.map(([place, value], i): Command => {
      const { slot, outgrown } = this.#slotOf.get(place)!;
      const mayOutgrow = outgrown && !within(value, place);
      let held = value;
      if (typeof value.term !== "number" && (mayOutgrow || writes.length > 1)) {
        this.#temporaries[i] ??= this.word({ min: -MAX_INT, max: MAX_INT }, true);
        held = word(this.#temporaries[i].term, value);
        before.push({ kind: "assign", variable: this.slotOf(this.#temporaries[i]), value: value.term });
      }
      if (mayOutgrow)
        before.push(branch(either(less(held, constant(place.min)), less(constant(place.max), held)), outgrown));
      return { kind: "assign", variable: slot, value: held.term };
    });
    return sequence(...before, ...after);
  }
}
