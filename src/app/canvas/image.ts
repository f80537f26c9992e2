import inter from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline";
import { svgOf as bareSvgOf, rasterScale } from "../../drawing/svg.ts";
import type { Project } from "../../model/project.ts";

/** The image with the app's font inside it, so that it looks as the canvas does. Load this module lazily. */
export const svgOf = (project: Project): string =>
  bareSvgOf(project).replace(
    /<\/svg>\n$/,
    `<style>@font-face{font-family:"Inter Variable";font-weight:100 900;src:url(${inter})}</style>\n$&`,
  );

/** At twice the size, or less if it is huge. */
export async function pngOf(project: Project): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgOf(project))}`;
  await image.decode();
  const { width, height } = image;
  const scale = rasterScale(width, height);
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext("2d")!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
