import type { EXPORTS } from "../../formats/exports.ts";
import type { Chart } from "../../model/project.ts";
import { useDocument } from "../store/document.ts";
import { notify } from "../store/notices.ts";
import { deliver } from "./export.ts";

/** Named here, so that a menu can list them before their writers are loaded. */
export const FORMATS: Record<(typeof EXPORTS)[number]["id"], string> = {
  scxml: "SCXML",
  xstate: "XState JSON",
  mermaid: "Mermaid",
  plantuml: "PlantUML",
};

const failed = (thrown: unknown): void =>
  notify({ severity: "error", message: "Nothing was exported.", detail: String(thrown) });

/** A picture of all the charts. */
export const exportImage = (format: "SVG" | "PNG"): Promise<void> =>
  import("../canvas/image.ts")
    .then(async ({ svgOf, pngOf }) => {
      const { project } = useDocument.getState();
      deliver(format === "SVG" ? svgOf(project) : await pngOf(project), format.toLowerCase());
    })
    .catch(failed);

export const exportChart = (format: string, chart: Chart): Promise<void> =>
  import("../../formats/exports.ts")
    .then(({ EXPORTS }) => {
      const { title, extension, write } = EXPORTS.find(({ id }) => id === format)!;
      const { text, diagnostics } = write(useDocument.getState().project, chart);
      if (text) deliver(text, extension, chart.name);
      const message = text ? "The export leaves something out." : "Nothing was exported.";
      const detail = `${title} cannot say all that ${chart.name} does.`;
      if (diagnostics.length > 0)
        notify({ severity: "warning", message, detail, items: diagnostics.map((each) => each.message) });
    })
    .catch(failed);
