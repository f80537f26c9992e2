import type { Heap } from "./heap.ts";
import { type List, type Stream, Thunk, type Value } from "./value.ts";

const streamOf = (list: List): Stream =>
  list.kind === "stream" ? list : { kind: "stream", items: list.items, from: 0, rest: undefined };

export const firstOf = (list: List): Value | undefined => list.items[list.kind === "stream" ? list.from : 0];

/** Of a list that is not empty. */
export function restOf(heap: Heap, list: List): List {
  const { items, from, rest } = streamOf(list);
  return from + 1 < items.length
    ? { kind: "stream", items, from: from + 1, rest }
    : (rest?.force() ?? heap.sequence([]));
}

/** `back` is not evaluated until `front` has been used up. */
export function append(front: List, back: Thunk<List>): List {
  if (front.items.length === 0) return back.force();
  const { items, from, rest } = streamOf(front);
  return { kind: "stream", items, from, rest: rest ? new Thunk(() => append(rest.force(), back)) : back };
}

export function* walk(heap: Heap, list: List): Generator<Value> {
  for (let rest = list; rest.items.length > 0; rest = restOf(heap, rest)) {
    heap.spend();
    yield firstOf(rest)!;
  }
}

/** The list of all that some batches hold, drawing on them only as far as it is read. */
export function lazyList(heap: Heap, batches: Iterator<Value[]>): List {
  // An iterator that has thrown says from then on that it is done, which would cut the list short.
  let failure: unknown;
  const more = (): List => {
    if (failure) throw failure;
    try {
      for (let batch = batches.next(); !batch.done; batch = batches.next()) {
        const items = batch.value.map((item) => heap.settle(item));
        if (items.length > 0) return { kind: "stream", items, from: 0, rest: new Thunk(more) };
      }
      return heap.sequence([]);
    } catch (thrown) {
      failure = thrown;
      throw thrown;
    }
  };
  return more();
}

export function countFrom(from: number): List {
  return { kind: "stream", items: [from], from: 0, rest: new Thunk(() => countFrom(from + 1)) };
}
