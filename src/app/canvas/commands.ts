import {
  CircleDot,
  CirclePlay,
  Columns2,
  LogIn,
  LogOut,
  type LucideIcon,
  Maximize,
  PanelTop,
  Pencil,
  Slash,
  SquarePlus,
  SquareStack,
  Trash2,
  Variable,
  WandSparkles,
} from "lucide-react";
import type { Id } from "../../language/diagnostic.ts";
import { addChart } from "../../model/edits/charts.ts";
import { removeElements } from "../../model/edits/remove.ts";
import { addRegion, addState, makeInitial, setKind } from "../../model/edits/states.ts";
import type { Command } from "../commands/command.ts";
import { typingIn, useDocument } from "../store/document.ts";
import { usePlayer } from "../store/player.ts";
import { select, useView } from "../store/view.ts";
import { tidy } from "./auto-layout.ts";
import { fitAll, hasFocus, inView } from "./camera.ts";
import { create } from "./create.ts";
import { addStateAt, GRID, holderFor, movable, moveShapes, shapeNear } from "./scene/arrange.ts";
import { centre } from "./scene/geometry.ts";
import { frameOfVariable, isLeaf, isParallel, isRegion, rectOf, type Scene, type Shape } from "./scene/shape.ts";
import { change, currentScene, type Editing, startEditing, useCanvas } from "./store.ts";

export interface CanvasCommand extends Command {
  icon: LucideIcon;
  /** For a command that switches something on and off. */
  checked?(): boolean;
}

/** The part of the selection that is on the canvas. */
export const selected = (): Id[] => useView.getState().selection.filter((id) => rectOf(currentScene(), id));

const sole = (): Id => (selected().length === 1 ? selected()[0] : "");

const soleShape = (): Shape | undefined => currentScene().shapes.get(sole());

/** A command for one selected chart or state. */
const onShape = (
  label: string,
  icon: LucideIcon,
  suits: (shape: Shape) => boolean,
  run: (shape: Shape) => void,
): CanvasCommand => ({
  label,
  icon,
  enabled: () => soleShape() !== undefined && suits(soleShape()!),
  run: () => run(soleShape()!),
});

const isState = ({ state }: Shape): boolean => state !== undefined;
const canHold = ({ state }: Shape): boolean => state !== undefined && state.kind !== "final";

const ADD_STATE: CanvasCommand = {
  label: "Add state",
  icon: SquarePlus,
  keys: ["s"],
  run() {
    const { shapes, arrows } = currentScene();
    const middle = centre(inView());
    const near = soleShape() ?? arrows.get(sole())?.source;
    const holder = near ? (near.parent ?? near) : shapes.get(shapeNear(currentScene(), middle)?.chart.id ?? "");
    const home = near && isRegion(near) ? near : holder;
    create((draft) => (home ? addState(draft, holderFor(home).id) : addStateAt(draft, middle)));
  },
};

export const ADD_CHART: CanvasCommand = {
  label: "Add chart",
  icon: PanelTop,
  keys: ["c"],
  run: () => create(addChart),
};

export const TIDY: CanvasCommand = {
  label: "Tidy layout",
  icon: WandSparkles,
  enabled: () => !useCanvas.getState().busy && currentScene().shapes.size > 0,
  run() {
    const chart = soleShape()?.state ? undefined : soleShape()?.chart;
    void tidy(chart ? [chart] : useDocument.getState().project.charts);
  },
};

export const FIT: CanvasCommand = { label: "Zoom to fit", icon: Maximize, keys: ["f", "Shift+!"], run: () => fitAll() };

export const TOOLBAR = [ADD_STATE, ADD_CHART, TIDY, FIT];

const editing = (label: string, field: Editing["field"], suits: (scene: Scene, id: Id) => unknown): CanvasCommand => ({
  label,
  icon: Pencil,
  keys: ["Enter", "F2"],
  enabled: () => !!suits(currentScene(), sole()),
  run: () => startEditing({ id: sole(), field }),
});

const EDITS = [
  editing("Rename", "name", ({ shapes }, id) => shapes.has(id)),
  editing("Edit label", "label", ({ arrows }, id) => arrows.has(id)),
  editing("Edit variable", "variable", frameOfVariable),
];

const DELETE: CanvasCommand = {
  label: "Delete",
  icon: Trash2,
  keys: ["Delete", "Backspace"],
  enabled: () => selected().length > 0,
  run() {
    const ids = selected();
    change((draft) => removeElements(draft, ids));
    select([]);
  },
};

export const addVariableTo = (chart: Id): void => startEditing({ id: chart, field: "variable" });

/** What the bar beside the selection and the context menu offer, as far as each is enabled. */
export const ON_SELECTION: CanvasCommand[] = [
  ...EDITS,
  {
    ...onShape(
      "Initial state",
      CirclePlay,
      (shape) => isState(shape) && !isRegion(shape),
      ({ id }) => change((draft) => makeInitial(draft, id)),
    ),
    checked: () => soleShape()?.initial === true,
  },
  {
    ...onShape("Final state", CircleDot, isLeaf, ({ id, state }) =>
      change((draft) => setKind(draft, id, state!.kind === "final" ? "state" : "final")),
    ),
    checked: () => soleShape()?.state?.kind === "final",
  },
  onShape("Entry action", LogIn, isState, ({ id }) => startEditing({ id, field: "entry" })),
  onShape("Exit action", LogOut, isState, ({ id }) => startEditing({ id, field: "exit" })),
  onShape(
    "Add child state",
    SquareStack,
    (shape) => canHold(shape) && !isParallel(shape),
    ({ id }) => create((draft) => addState(draft, id)),
  ),
  onShape("Add region", Columns2, canHold, (shape) =>
    create((draft) => addRegion(draft, isRegion(shape) ? shape.parent!.id : shape.id)),
  ),
  onShape(
    "Add variable",
    Variable,
    (shape) => !isState(shape),
    ({ id }) => addVariableTo(id),
  ),
  { ...TIDY, label: "Tidy this chart", enabled: () => TIDY.enabled!() && !!soleShape() && !soleShape()!.state },
  {
    label: "Straighten",
    icon: Slash,
    enabled: () => currentScene().arrows.get(sole())?.bent === true,
    run: () => change((draft) => delete draft.layout.bends[sole()]),
  },
  DELETE,
];

const nudge = (key: string, x: number, y: number): Command => ({
  label: "Move the selection",
  keys: [key],
  enabled: () => !usePlayer.getState().subject && movable(currentScene(), selected()).length > 0,
  run() {
    const scene = currentScene();
    change((draft) => moveShapes(draft, scene, movable(scene, selected()), { x, y }), typingIn(selected().join()));
  },
});

const KEYS_ONLY: Command[] = [
  {
    label: "Select all",
    keys: ["Mod+a"],
    run: () => select([...currentScene().shapes.values()].filter(isState).map(({ id }) => id)),
  },
  { label: "Select nothing", keys: ["Escape"], enabled: DELETE.enabled, run: () => select([]) },
  nudge("ArrowLeft", -GRID, 0),
  nudge("ArrowRight", GRID, 0),
  nudge("ArrowUp", 0, -GRID),
  nudge("ArrowDown", 0, GRID),
];

/** Keys reach the canvas only while no other panel has the focus; Enter on a button presses it. */
export const SHORTCUTS: Command[] = [...TOOLBAR, ...EDITS, DELETE, ...KEYS_ONLY].map((command) => ({
  ...command,
  enabled: () =>
    hasFocus() &&
    !(command.keys?.includes("Enter") && document.activeElement?.matches("button, a")) &&
    (command.enabled?.() ?? true),
}));
