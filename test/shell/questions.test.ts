import { expect, test } from "vitest";
import { isUnfinished, keyedEvent, sidesOf } from "../../src/app/checks/questions.ts";

test("the two sides of an order come back as they were typed", () => {
  for (const early of ["", "ship(id, ", '"wash before use"', '"', "beforehand"])
    for (const late of ["", "pay(id) "]) expect(sidesOf(`${early} before ${late}`)).toEqual([early, late]);
  expect(isUnfinished({ kind: "precedence", text: "ship before " })).toBe(true);
  expect(isUnfinished({ kind: "precedence", text: "ship before pay" })).toBe(false);
});

test("a keyed message has an argument for each part of its payload", () => {
  const keyed = (payload) => keyedEvent({ name: "charge", payload });
  expect(["", "0..3", "{a: bool, b: bool}", "(Id, (bool, {a: bool, b: bool}), 0..3)"].map(keyed)).toEqual([
    "charge",
    "charge(key)",
    "charge(key)",
    "charge(key, _, _)",
  ]);
});
