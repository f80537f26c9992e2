import type { LucideIcon } from "lucide-react";
import { movable } from "../../drawing/arrange.ts";
import { type Arrow, rectOf, type Scene, type Shape } from "../../drawing/shape.ts";
import type { Id } from "../../language/diagnostic.ts";
import type { Command } from "../commands/command.ts";
import { useView } from "../store/view.ts";
import { currentScene } from "./store.ts";

export type CanvasCommand = Command & { icon: LucideIcon };

let latest: { scene: Scene; selection: Id[]; drawn: Id[]; roots: Shape[] } | undefined;

/** Every command asks about the selection at every render, so it is worked out once. */
function current(): NonNullable<typeof latest> {
  const [scene, { selection }] = [currentScene(), useView.getState()];
  if (latest?.scene !== scene || latest.selection !== selection) {
    const drawn = selection.filter((id) => rectOf(scene, id));
    latest = { scene, selection, drawn, roots: movable(scene, drawn) };
  }
  return latest;
}

/** The part of the selection that is on the canvas. */
export const selected = (): Id[] => current().drawn;

export const sole = (): Id => (selected().length === 1 ? selected()[0] : "");

export const soleShape = (): Shape | undefined => currentScene().shapes.get(sole());

export const soleState = (): Shape | undefined => (soleShape()?.state ? soleShape() : undefined);

export const soleChart = (): Shape | undefined => (soleShape()?.parent ? undefined : soleShape());

export const soleArrow = (): Arrow | undefined => currentScene().arrows.get(sole());

/** The outermost shapes of the selection; nothing if there are fewer than `least`. */
export function selectedRoots(least = 1): Shape[] | undefined {
  const { roots } = current();
  return roots.length >= least ? roots : undefined;
}

interface About<T> extends Omit<CanvasCommand, "enabled" | "checked" | "run"> {
  suits?(subject: T): boolean;
  checked?(subject: T): boolean;
  run(subject: T): void;
}

/** A command that is enabled while `find` gives a subject which suits it. */
export const about = <T>(find: () => T | undefined, { suits, checked, run, ...rest }: About<T>): CanvasCommand => ({
  ...rest,
  enabled() {
    const subject = find();
    return subject !== undefined && (suits?.(subject) ?? true);
  },
  checked: checked && (() => checked(find()!)),
  run: () => run(find()!),
});
