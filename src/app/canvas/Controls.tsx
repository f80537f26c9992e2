import { useViewport } from "@xyflow/react";
import { Check, SquarePlus } from "lucide-react";
import { ContextMenu } from "radix-ui";
import { type MouseEvent, type ReactElement, useRef } from "react";
import { shortcutOf } from "../commands/command.ts";
import { useDiagnostics } from "../store/translation.ts";
import { select, useView } from "../store/view.ts";
import { commandProps, IconButton } from "../ui/Button.tsx";
import { focusCanvas, inView, pointOf } from "./camera.ts";
import { ADD_CHART, type CanvasCommand, FIT, ON_SELECTION, selected, TIDY, TOOLBAR } from "./commands.ts";
import { Floating } from "./Floating.tsx";
import { createStateAt, hit } from "./gestures.ts";
import { pointsOf } from "./scene/curve.ts";
import {
  around,
  centre,
  encloses,
  grown,
  hull,
  moved,
  ORIGIN,
  overlaps,
  type Rect,
  type Size,
} from "./scene/geometry.ts";
import { headerOf, rectOf, type Scene } from "./scene/shape.ts";

const isEnabled = ({ enabled }: CanvasCommand): boolean => enabled?.() ?? true;

function CommandButton({ command }: { command: CanvasCommand }): ReactElement {
  return (
    <IconButton
      {...commandProps(command)}
      icon={command.icon}
      disabled={!isEnabled(command)}
      aria-pressed={command.checked?.()}
      onClick={() => {
        // The button may be about to go, and the keys should stay with the canvas.
        focusCanvas();
        command.run();
      }}
    />
  );
}

export function Toolbar(): ReactElement {
  return (
    <div className="canvas-tools canvas-toolbar" role="toolbar" aria-label="Canvas" aria-orientation="vertical">
      {TOOLBAR.map((command) => (
        <CommandButton key={command.label} command={command} />
      ))}
    </div>
  );
}

/** The buttons of the bar, and its distance from the selection, in pixels. */
const BAR = { button: 24, frame: 6, gap: 12 };

/** The place round `bounds` where a bar of this size is in view and hides the fewest names and labels. */
function placeForBar({ shapes, arrows }: Scene, bounds: Rect, size: Size, onlyAbove: boolean): Rect {
  const view = grown(inView(), 8);
  const texts = [...[...shapes.values()].map(headerOf), ...[...arrows.values()].map(({ label }) => label)];
  const cost = (bar: Rect): number => (encloses(view, bar) ? texts.filter((text) => overlaps(text, bar)).length : 99);
  const [dx, dy] = [(bounds.width + size.width) / 2, (bounds.height + size.height) / 2];
  const places = [
    [0, -dy],
    [0, dy],
    [dx, 0],
    [-dx, 0],
    [dx / 2, -dy],
    [-dx / 2, -dy],
    [dx / 2, dy],
    [-dx / 2, dy],
  ];
  return places
    .filter(([, y]) => y < 0 || !onlyAbove)
    .map(([x, y]) => around(moved(centre(bounds), { x, y }), size))
    .reduce((best, bar) => (cost(bar) < cost(best) ? bar : best));
}

export function SelectionBar({ scene }: { scene: Scene }): ReactElement | undefined {
  const [first = ""] = useView(({ selection }) => selection);
  const messageBelow = useDiagnostics(first).length > 0;
  const { zoom } = useViewport();
  // Clear of the whole of an edge, so that both of its ends can be reached.
  const rects = selected().flatMap((id): Rect[] => {
    const arrow = scene.arrows.get(id);
    return arrow ? [arrow.label, ...pointsOf(arrow.curve).map((point) => around(point))] : [rectOf(scene, id)!];
  });
  if (rects.length === 0 || !overlaps(inView(), hull(rects))) return undefined;
  const commands = ON_SELECTION.filter(isEnabled);
  const size = { width: (commands.length * BAR.button + BAR.frame) / zoom, height: (BAR.button + BAR.frame) / zoom };
  const at = centre(placeForBar(scene, grown(hull(rects), BAR.gap / zoom), size, messageBelow));
  return (
    <Floating
      className="canvas-tools canvas-bar"
      role="toolbar"
      aria-label="Selection"
      at={at}
      pivot={{ x: 0.5, y: 0.5 }}
    >
      {commands.map((command) => (
        <CommandButton key={command.label} command={command} />
      ))}
    </Floating>
  );
}

function MenuItems({ addState }: { addState: CanvasCommand }): ReactElement[] {
  const commands = selected().length > 0 ? ON_SELECTION : [addState, ADD_CHART, TIDY, FIT];
  return commands.filter(isEnabled).map((command) => (
    // The menu closes first, so that it does not take the focus back from a field that the command opens.
    <ContextMenu.Item key={command.label} className="menu-item" onSelect={() => setTimeout(command.run)}>
      <command.icon />
      {command.label}
      <kbd>{command.checked?.() ? <Check aria-label="on" /> : shortcutOf(command)}</kbd>
    </ContextMenu.Item>
  ));
}

/** The right-click menu of `children`, which is about what was clicked. */
export function CanvasMenu({ children }: { children: ReactElement }): ReactElement {
  const point = useRef(ORIGIN);
  const onContextMenu = (event: MouseEvent): void => {
    const { id, part } = hit(event);
    point.current = pointOf(event);
    if (id === undefined || part === "floor") select([]);
    else if (!selected().includes(id)) select([id]);
  };
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild onContextMenu={onContextMenu}>
        {children}
      </ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content
          className="menu"
          collisionPadding={8}
          onCloseAutoFocus={(event) => document.activeElement !== document.body && event.preventDefault()}
        >
          <MenuItems
            addState={{ label: "Add state here", icon: SquarePlus, run: () => createStateAt(point.current) }}
          />
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  );
}
