import { grown, overlaps, type Rect } from "./geometry.ts";

const CELL = 256;
/** Cells repeat after this many, so that a huge rectangle costs no more than a large one. */
const WRAP = 64;

interface Entry<T> {
  bounds: Rect;
  item: T;
  /** The last search that met it. */
  search: number;
}

/** Finds things by where they are. */
export class Grid<T> {
  private readonly cells = new Map<number, Entry<T>[]>();
  private searches = 0;
  /** How many entries all searches have looked at. */
  work = 0;

  private visit({ x, y, width, height }: Rect, act: (cell: number) => void): void {
    const [left, top] = [Math.floor(x / CELL), Math.floor(y / CELL)];
    const right = Math.min(Math.floor((x + width) / CELL), left + WRAP - 1);
    const bottom = Math.min(Math.floor((y + height) / CELL), top + WRAP - 1);
    for (let column = left; column <= right; column++)
      for (let row = top; row <= bottom; row++) act((column & (WRAP - 1)) * WRAP + (row & (WRAP - 1)));
  }

  add(bounds: Rect, item: T): void {
    const entry = { bounds: grown(bounds, 0), item, search: 0 };
    this.visit(bounds, (cell) => this.cells.get(cell)?.push(entry) ?? this.cells.set(cell, [entry]));
  }

  /** The things whose bounds overlap `area`. */
  within(area: Rect): T[] {
    const [found, search]: [T[], number] = [[], ++this.searches];
    this.visit(area, (cell) => {
      for (const entry of this.cells.get(cell) ?? []) {
        if (entry.search !== search && overlaps(entry.bounds, area)) found.push(entry.item);
        entry.search = search;
        this.work++;
      }
    });
    return found;
  }
}
