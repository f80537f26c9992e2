import { Check, SquarePlus } from "lucide-react";
import { ContextMenu } from "radix-ui";
import { type MouseEvent, type ReactElement, useRef } from "react";
import { shortcutOf } from "../commands/command.ts";
import { select, useView } from "../store/view.ts";
import { commandProps, IconButton } from "../ui/Button.tsx";
import { focusCanvas, pointOf } from "./camera.ts";
import { ADD_CHART, type CanvasCommand, FIT, ON_SELECTION, selected, TIDY, TOOLBAR } from "./commands.ts";
import { Floating } from "./Floating.tsx";
import { createStateAt, hit } from "./gestures.ts";
import { pointsOf } from "./scene/curve.ts";
import { around, centre, hull, ORIGIN, type Rect } from "./scene/geometry.ts";
import { rectOf, type Scene } from "./scene/shape.ts";
import { useCanvas } from "./store.ts";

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

export function SelectionBar({ scene }: { scene: Scene }): ReactElement | undefined {
  useView(({ selection }) => selection);
  const editing = useCanvas((canvas) => canvas.editing);
  // Above the whole of an edge, so that both of its ends can be reached.
  const rects = selected().flatMap((id): Rect[] => {
    const arrow = scene.arrows.get(id);
    return arrow ? [arrow.label, ...pointsOf(arrow.curve).map((point) => around(point))] : [rectOf(scene, id)!];
  });
  if (editing || rects.length === 0) return undefined;
  const bounds = hull(rects);
  return (
    <Floating className="canvas-bar" at={{ x: centre(bounds).x, y: bounds.y }} pivot={{ x: 0.5, y: 1 }}>
      <div className="canvas-tools" role="toolbar" aria-label="Selection">
        {ON_SELECTION.filter(isEnabled).map((command) => (
          <CommandButton key={command.label} command={command} />
        ))}
      </div>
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
