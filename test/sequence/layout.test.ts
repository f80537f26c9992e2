import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { headWidth, LOOP_WIDTH, labelLeft, layOutColumns, textWidth } from "../../src/app/sequence/columns.ts";
import { addMessage, elementsOf } from "../../src/app/sequence/edits.ts";
import { guardText, layOutScenario, MESSAGE_HEIGHT, TAG_WIDTH } from "../../src/app/sequence/layout.ts";
import { scenarios } from "./scenarios.ts";

const SEEDED = { seed: 7, numRuns: 150 };

const charts = fc.array(fc.string({ maxLength: 25 }), { minLength: 1, maxLength: 7 }).chain((names) => {
  const end = fc.nat(names.length - 1);
  return fc.tuple(fc.constant(names), fc.array(fc.record({ from: end, to: end, width: fc.nat(400) })));
});

describe("columns", () => {
  test("names never touch each other or the edges, however little room there is", () => {
    const room = fc.option(fc.integer({ min: -50, max: 2000 }), { nil: undefined });
    const property = fc.property(charts, room, ([names, reaches], room) => {
      const { xs, width } = layOutColumns(names, reaches, room);
      const edges = [0, ...xs.flatMap((x, i) => [x - headWidth(names[i]) / 2, x + headWidth(names[i]) / 2]), width];
      for (let i = 1; i < edges.length; i++) expect(edges[i]).toBeGreaterThan(edges[i - 1]);
    });
    fc.assert(property, SEEDED);
  });

  test("with no limit, a label lies between the ends of its arrow, or between its loop and the next line", () => {
    const property = fc.property(charts, ([names, reaches]) => {
      const columns = layOutColumns(names, reaches);
      for (const reach of reaches) {
        const [low, high] = [reach.from, reach.to].sort((a, b) => a - b);
        const left = labelLeft(columns, reach);
        expect(left).toBeGreaterThan(columns.xs[low] + (low === high ? LOOP_WIDTH : 0));
        expect(left + reach.width).toBeLessThan(columns.xs[low === high ? high + 1 : high] ?? columns.width);
      }
    });
    fc.assert(property, SEEDED);
  });

  test("with a limit, only the names can push the drawing past it, and labels stay inside", () => {
    const property = fc.property(charts, fc.integer({ min: 400, max: 1000 }), ([names, reaches], room) => {
      const columns = layOutColumns(names, reaches, room);
      expect(columns.width).toBeLessThanOrEqual(Math.max(room, layOutColumns(names, []).width));
      for (const reach of reaches) {
        expect(labelLeft(columns, reach)).toBeGreaterThanOrEqual(0);
        expect(labelLeft(columns, reach) + reach.width).toBeLessThanOrEqual(columns.width);
      }
    });
    fc.assert(property, SEEDED);
  });

  test("wide scripts take two cells", () => {
    expect(textWidth("薬局")).toBe(textWidth("café"));
  });
});

describe("a scenario", () => {
  test("its messages stand in order and apart", () => {
    const property = fc.property(scenarios, (scenario) => {
      const { rows, height } = layOutScenario(scenario);
      expect(rows.map((row) => row.message)).toEqual(elementsOf(scenario.interactions).filter((e) => "label" in e));
      for (const [i, row] of rows.entries()) expect(row.top + MESSAGE_HEIGHT).toBeLessThan(rows[i + 1]?.top ?? height);
    });
    fc.assert(property, SEEDED);
  });

  test("a frame encloses its guards and exactly what its fragment holds, within the drawing", () => {
    const property = fc.property(scenarios, (scenario) => {
      const { rows, frames, columns } = layOutScenario(scenario);
      const boxes = [
        ...frames.map((frame) => ({ ...frame, element: frame.fragment })),
        ...rows.map(({ message, top, from, to, labelLeft }) => ({
          element: message,
          top,
          bottom: top + MESSAGE_HEIGHT,
          left: Math.min(from, to),
          right: Math.max(from, to, labelLeft + textWidth(message.label)),
        })),
      ];
      for (const { fragment, left, right, top, bottom } of frames) {
        const inside = boxes.filter((b) => b.left > left && b.right < right && b.top > top && b.bottom < bottom);
        const held = elementsOf([fragment]).filter((element) => "kind" in element && element !== fragment);
        expect(new Set(inside.map(({ element }) => element.id))).toEqual(new Set(held.map(({ id }) => id)));
        for (const each of fragment.operands)
          expect(left + TAG_WIDTH + textWidth(guardText(each, fragment))).toBeLessThan(right);
        expect(left).toBeGreaterThanOrEqual(0);
        expect(right).toBeLessThanOrEqual(columns.width);
      }
    });
    fc.assert(property, SEEDED);
  });

  test("a message added at a slot appears where the slot was", () => {
    const property = fc.property(scenarios, fc.nat(), (original, pick) => {
      const scenario = structuredClone(original);
      const { slots } = layOutScenario(scenario);
      const { parent, index, y } = slots[pick % slots.length];
      const { id: end } = scenario.lifelines[0];
      const id = addMessage(scenario, { from: end, to: end }, parent, index);
      const row = layOutScenario(scenario).rows.find(({ message }) => message.id === id);
      expect(Math.abs(row.top - y)).toBeLessThanOrEqual(6);
    });
    fc.assert(property, SEEDED);
  });
});
