import {
  Circle,
  CircleDot,
  Columns2,
  Diamond,
  History,
  ListPlus,
  LogIn,
  LogOut,
  type LucideIcon,
  Merge,
  MoveRight,
  PanelTop,
  Split,
  Square,
  SquarePlus,
  SquareStack,
  StickyNote,
  Variable,
} from "lucide-react";
import { addStateAt, GRID, holderFor, shapeNear } from "../../../drawing/arrange.ts";
import { centre, minus, rounded } from "../../../drawing/geometry.ts";
import { isLeaf, isParallel, isRegion, lineage, type Shape } from "../../../drawing/shape.ts";
import type { Id } from "../../../language/diagnostic.ts";
import { addChart, addNote } from "../../../model/edits/charts.ts";
import { addRegion, addState, setKind } from "../../../model/edits/states.ts";
import { addTransition, toggleKind } from "../../../model/edits/transitions.ts";
import { type Chart, isPseudo, type Point, type Project, type State } from "../../../model/project.ts";
import { choose } from "../../commands/picker.ts";
import { inView } from "../camera.ts";
import { connect, create, createTransition } from "../create.ts";
import { floorAt } from "../placing.ts";
import { about, type CanvasCommand, soleArrow, soleChart, soleShape, soleState } from "../selection.ts";
import { currentScene, startEditing, useCanvas } from "../store.ts";

export const KINDS: [kind: Exclude<State["kind"], "parallel">, noun: string, icon: LucideIcon][] = [
  ["state", "state", Square],
  ["final", "final state", CircleDot],
  ["choice", "choice", Diamond],
  ["history", "history", History],
  ["deepHistory", "deep history", History],
  ["fork", "fork", Split],
  ["join", "join", Merge],
  ["start", "start", Circle],
];

/** Where a new shape goes: where the menu was opened, beside the selection or inside it, or in the chart in view. */
function place(inside: boolean): { holder?: Shape; point?: Point } {
  const [scene, point, middle] = [currentScene(), useCanvas.getState().menuAt, centre(inView())];
  if (point) return { holder: floorAt(scene, point), point };
  const near = soleShape() ?? soleArrow()?.source;
  const home = near && (isRegion(near) || (inside && !isLeaf(near)) ? near : (near.parent ?? near));
  const holder = home ?? lineage(shapeNear(scene, middle)).at(-1);
  return holder ? { holder: holderFor(holder) } : { point: middle };
}

const [ADD_PLAIN, ...ADD_OTHERS] = KINDS.map(
  ([kind, noun, icon]): CanvasCommand => ({
    label: `Add ${noun}`,
    icon,
    run() {
      const { holder, point } = place(kind !== "state");
      create((draft) => {
        const id = point ? addStateAt(draft, point, holder) : addState(draft, holder!.id);
        if (kind !== "state") setKind(draft, id, kind);
        return id;
      });
    },
  }),
);

export const ADD_SPECIAL = ADD_OTHERS;
export const ADD_STATE: CanvasCommand = { ...ADD_PLAIN, icon: SquarePlus, keys: ["s"] };
export const ADD_CHART: CanvasCommand = {
  label: "Add chart",
  icon: PanelTop,
  keys: ["c"],
  run: () => create(addChart),
};

export const ADD_NOTE: CanvasCommand = {
  label: "Add note",
  icon: StickyNote,
  keys: ["n"],
  run() {
    const { holder, point } = place(false);
    const frame = lineage(holder).at(-1);
    const inNewChart = (draft: Project): Id => {
      const chart = addChart(draft);
      draft.layout.positions[chart] = rounded(point!, GRID);
      return addNote(draft, chart);
    };
    create((draft) =>
      frame ? addNote(draft, frame.id, point && rounded(minus(point, frame.origin), GRID)) : inNewChart(draft),
    );
  },
};

const canHold = ({ state, folded }: Shape): boolean => !folded && ["state", "parallel"].includes(state!.kind);

export const ADD_CHILD = about(soleState, {
  label: "Add child state",
  icon: SquareStack,
  suits: (shape) => canHold(shape) && !isParallel(shape),
  run: ({ id }) => create((draft) => addState(draft, id)),
});

export const ADD_REGION = about(soleState, {
  label: "Add region",
  icon: Columns2,
  suits: canHold,
  run: (shape) => create((draft) => addRegion(draft, isRegion(shape) ? shape.parent!.id : shape.id)),
});

export const ADD_ACTIONS = (["entry", "exit"] as const).map((field) =>
  about(soleState, {
    ...(field === "entry" ? { label: "Entry action", icon: LogIn } : { label: "Exit action", icon: LogOut }),
    suits: ({ state }) => !isPseudo(state!),
    run: ({ id }) => startEditing({ id, field }),
  }),
);

export const ADD_INTERNAL = about(soleState, {
  label: "Add internal transition",
  icon: ListPlus,
  suits: canHold,
  run: ({ id }) =>
    createTransition((draft) => {
      const transition = addTransition(draft, id, id);
      toggleKind(draft, transition, "internal");
      return transition;
    }),
});

export const ADD_VARIABLE = about(soleChart, {
  label: "Add variable",
  icon: Variable,
  keys: ["v"],
  run: ({ id }) => startEditing({ id, field: "variable" }),
});

export function chooseState(title: string, { states }: Chart, run: (state: Id) => void): void {
  const names = new Map(states.map(({ id, name }) => [id, name]));
  const choices = states.map(({ id, name, kind, parent }) => ({
    label: name,
    icon: KINDS.find(([each]) => each === kind)?.[2] ?? Columns2,
    detail: parent && `in ${names.get(parent)}`,
    run: () => run(id),
  }));
  choose(title, choices);
}

export const CONNECT = about(soleState, {
  label: "Add transition to…",
  icon: MoveRight,
  keys: ["t"],
  run: ({ id, chart, state }) =>
    chooseState(`Add a transition from ${state!.name} to…`, chart, (to) => connect(id, to)),
});
