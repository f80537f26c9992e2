import { arranged, GRID } from "../../drawing/arrange.ts";
import { around, centre, encloses, hull, minus, moved, ORIGIN, type Rect, rounded } from "../../drawing/geometry.ts";
import { sceneOf } from "../../drawing/scene.ts";
import type { Shape } from "../../drawing/shape.ts";
import { clippingOf, holdsStates, paste, readClipping } from "../../model/edits/clipboard.ts";
import type { Point, Project } from "../../model/project.ts";
import { OWN_KEYS } from "../commands/command.ts";
import { useDocument } from "../store/document.ts";
import { inView, paneBox, pointOf } from "./camera.ts";
import { show } from "./create.ts";
import { clearing, floorAt } from "./placing.ts";
import { change, currentScene } from "./store.ts";

const RIGHT: Point = { x: 1, y: 0 };

const framesOf = (shapes: Iterable<Shape>): Shape[] => [...shapes].filter(({ parent }) => !parent);

export const boxAround = (shapes: Shape[]): Rect => hull(shapes.map(({ box }) => box));

export function textOf(roots: Shape[]): string {
  const placed = arranged(useDocument.getState().project, currentScene(), () => undefined);
  return clippingOf(
    placed,
    roots.map(({ id }) => id),
  );
}

/** Puts what lies in `bounds` of a clipping `by` away, or as near to that as is clear, and selects it. */
function put(clipping: Project, bounds: Rect, by: Point, holder: Shape | undefined): void {
  const siblings = holder?.children ?? framesOf(currentScene().shapes.values());
  const clear = moved(by, clearing(moved(bounds, by), siblings, RIGHT));
  show(change((draft) => paste(draft, clipping, clear, holder?.id)));
}

/** Pastes round a point of the canvas. False if the text was not copied from a canvas. */
export function pasteAt(text: string, point: Point): boolean {
  const clipping = readClipping(text);
  if (!clipping) return false;
  const holder = holdsStates(clipping) ? floorAt(currentScene(), point) : undefined;
  const frames = framesOf(sceneOf(clipping).shapes.values());
  const bounds = boxAround(holder && frames[0].children.length > 0 ? frames[0].children : frames);
  put(clipping, bounds, rounded(minus(point, centre(bounds)), GRID), holder);
  return true;
}

/**
 * Takes pastes of what was copied from a canvas, at the pointer if it is over this one, until the function that it
 * returns is called. Other text is left for the import.
 */
export function hearPastes(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let pointer: PointerEvent | undefined;
  const onMove = (event: PointerEvent): void => {
    pointer = event;
  };
  const onPaste = (event: ClipboardEvent): void => {
    if (document.activeElement?.closest(OWN_KEYS)) return;
    const over = pointer && encloses(paneBox(), around({ x: pointer.clientX, y: pointer.clientY }));
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (pasteAt(text, over ? pointOf(pointer!) : centre(inView()))) event.preventDefault();
  };
  document.addEventListener("pointermove", onMove, options);
  document.addEventListener("paste", onPaste, options);
  return () => listening.abort();
}

/** Copies shapes to `by` away: into `holder` if they are states and notes of one chart, or else as charts. */
export function duplicate(roots: Shape[], holder: Shape | undefined, by = ORIGIN): void {
  const clipping = readClipping(textOf(roots))!;
  const home = holdsStates(clipping) ? holder : undefined;
  put(clipping, boxAround(roots), by, home);
}
