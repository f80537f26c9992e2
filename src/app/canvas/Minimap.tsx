import { useViewport } from "@xyflow/react";
import { memo, type PointerEvent, type ReactElement } from "react";
import { encloses, grown, type Rect } from "../../drawing/geometry.ts";
import { isLeaf, type Scene } from "../../drawing/shape.ts";
import { centreOn, inView } from "./camera.ts";
import { boxAround } from "./clipboard.ts";
import { currentScene, useCanvas } from "./store.ts";

/** With fewer shapes than this, nobody gets lost. */
const CROWD = 30;

const extentOf = ({ shapes }: Scene): Rect => boxAround([...shapes.values()].filter(({ parent }) => !parent));

/** As the user asked, or else while a large drawing runs out of view. */
export function isMapShown(): boolean {
  const scene = currentScene();
  const helps = (): boolean => scene.shapes.size >= CROWD && !encloses(grown(inView(), 40), extentOf(scene));
  return scene.shapes.size > 0 && (useCanvas.getState().minimap ?? helps());
}

const Boxes = memo(({ scene }: { scene: Scene }): ReactElement[] =>
  [...scene.shapes.values()].map((shape) => (
    <rect key={shape.id} {...shape.box} className={isLeaf(shape) ? "leaf" : undefined} />
  )),
);

function lookAt(event: PointerEvent<SVGSVGElement>): void {
  if (event.buttons !== 1) return;
  event.currentTarget.setPointerCapture(event.pointerId);
  centreOn(new DOMPoint(event.clientX, event.clientY).matrixTransform(event.currentTarget.getScreenCTM()!.inverse()));
}

export function Minimap({ scene }: { scene: Scene }): ReactElement | undefined {
  useViewport();
  useCanvas(({ minimap }) => minimap);
  if (!isMapShown()) return undefined;
  const { x, y, width, height } = grown(extentOf(scene), 24);
  return (
    <svg
      className="canvas-tools canvas-minimap"
      role="img"
      aria-label="Minimap"
      viewBox={`${x} ${y} ${width} ${height}`}
      onPointerDown={lookAt}
      onPointerMove={lookAt}
    >
      <Boxes scene={scene} />
      <rect {...inView()} className="view" />
    </svg>
  );
}
