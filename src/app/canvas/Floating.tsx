import { useViewport } from "@xyflow/react";
import type { ComponentProps, ReactElement } from "react";
import type { Point } from "../../model/project.ts";

interface FloatingProps extends ComponentProps<"div"> {
  /** A point of the canvas. */
  at: Point;
  /** The point of this box that lies there, in fractions of its size. */
  pivot: Point;
}

/** A box that follows a point of the drawing, keeps its size at any zoom, and stays inside the pane. */
export function Floating({ at, pivot, className, ...rest }: FloatingProps): ReactElement {
  const viewport = useViewport();
  const along = (axis: "x" | "y", whole: string): string =>
    `clamp(4px, ${Math.round(at[axis] * viewport.zoom + viewport[axis])}px - ${pivot[axis] * 100}%, ${whole} - 100% - 4px)`;
  const translate = `${along("x", "100cqw")} ${along("y", "100cqh")}`;
  return <div className={`canvas-floating ${className}`} style={{ translate }} {...rest} />;
}
