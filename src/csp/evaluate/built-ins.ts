import { fail } from "../fault.ts";
import type { Universe } from "../semantics/moves.ts";
import { completions, fromAtoms, productions, taggedAtoms } from "../values/dots.ts";
import { firstOf, lazyList, restOf, walk } from "../values/sequences.ts";
import { difference, infiniteSet, intersection, sequencesOver, subsets, union } from "../values/sets.ts";
import {
  asList,
  asProcess,
  asSet,
  force,
  freshId,
  type List,
  type SetValue,
  show,
  type Value,
} from "../values/value.ts";
import { closure } from "./definitions.ts";
import { equal } from "./operators.ts";

function nonEmpty(value: Value, part: string): List {
  const list = asList(value);
  return firstOf(list) === undefined ? fail("empty-sequence", `An empty sequence has no ${part}.`) : list;
}

/** Gives the value of each name in the library. `channels` has the script's own. */
export function builtIns({ heap, terms, events }: Universe, channels: () => Value[]): (name: string) => Value {
  const setsIn = (value: Value): SetValue[] => heap.members(asSet(value)).map(asSet);
  const constants: Record<string, () => Value> = {
    STOP: () => terms.stop,
    SKIP: () => terms.skip,
    DIV: () => terms.plain("div", []),
    True: () => true,
    False: () => false,
    Bool: () => heap.set([false, true]),
    Int: () => infiniteSet("Int", (value) => typeof value === "number"),
    Char: () => infiniteSet("Char", (value) => typeof value === "string"),
    Events: () => {
      const all = union(
        heap,
        channels().map((channel) => productions(heap, channel)),
      );
      return all.kind === "set" ? all : { ...all, id: freshId(), name: "Events" };
    },
  };
  const prioritise = (process: Value, order: Value): Value => {
    const sets = heap.elements(asList(order)).map((set) => events.set(set));
    return terms.make(events.priority(sets), [terms.unfold(asProcess(process))]);
  };
  const functions: Record<string, (...operands: Value[]) => Value> = {
    prioritise,
    prioritise_nocache: prioritise,
    RUN: (set) => terms.plain("run", [heap.listed(events.set(set))]),
    CHAOS: (set) => terms.plain("chaos", [heap.listed(events.set(set))]),
    union: (a, b) => union(heap, [asSet(a), asSet(b)]),
    inter: (a, b) => intersection(heap, asSet(a), asSet(b)),
    diff: (a, b) => difference(heap, asSet(a), asSet(b)),
    Union: (sets) => union(heap, setsIn(sets)),
    Inter: (sets) => {
      const [first, ...rest] = setsIn(sets);
      return rest.reduce(
        (a, b) => intersection(heap, a, b),
        first ?? fail("empty-set", "Inter needs at least one set."),
      );
    },
    member: (value, set) => heap.has(asSet(set), value),
    card: (set) => heap.members(asSet(set)).length,
    empty: (set) => heap.members(asSet(set)).length === 0,
    set: (list) => heap.set(heap.elements(asList(list))),
    seq: (set) => heap.sequence(heap.members(asSet(set))),
    Set: (set) => subsets(heap, asSet(set)),
    Seq: (set) => sequencesOver(heap, asSet(set)),
    productions: (value) => productions(heap, value),
    extensions: (value) => {
      const atoms = taggedAtoms(value);
      const rests = completions(heap, atoms).map((whole) => whole.slice(atoms.length));
      return heap.set(rests.flatMap((rest) => (rest.length > 0 ? [fromAtoms(heap, rest)] : [])));
    },
    length: (list) => heap.elements(asList(list)).length,
    null: (list) => firstOf(asList(list)) === undefined,
    head: (list) => firstOf(nonEmpty(list, "head"))!,
    tail: (list) => restOf(heap, nonEmpty(list, "tail")),
    concat: (lists) => {
      const batches = function* (): Generator<Value[]> {
        for (const list of walk(heap, asList(lists))) yield heap.elements(asList(list));
      };
      return lazyList(heap, batches());
    },
    elem: (value, list) => {
      for (const item of walk(heap, asList(list))) if (equal(value, item, heap)) return true;
      return false;
    },
    error: (message) => fail("error-called", `The script calls error with ${show(heap.settle(message))}.`),
    show: (value) => heap.sequence([...show(heap.settle(value))]),
  };
  return (name) => {
    if (name in constants) return constants[name]();
    // The rest of the library is compressions, which keep the meaning.
    const run = functions[name] ?? asProcess;
    return closure({ id: freshId(), name, arity: run.length, call: (_, operands) => run(...operands.map(force)) }, []);
  };
}
