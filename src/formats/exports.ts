import type { Chart, Project } from "../model/project.ts";
import { MERMAID, PLANTUML } from "./diagram/notations.ts";
import { writeDiagram } from "./diagram/write.ts";
import { writeScxml } from "./scxml/write.ts";
import type { Written } from "./written.ts";
import { writeXState } from "./xstate/write.ts";

interface Export {
  id: "scxml" | "xstate" | "mermaid" | "plantuml";
  title: string;
  /** Without its dot. */
  extension: string;
  write(project: Project, chart: Chart): Written;
}

/** The formats in which one chart can be written. */
export const EXPORTS: Export[] = [
  { id: "scxml", title: "SCXML", extension: "scxml", write: writeScxml },
  { id: "xstate", title: "XState JSON", extension: "json", write: writeXState },
  {
    id: "mermaid",
    title: "Mermaid",
    extension: "mmd",
    write: (project, chart) => writeDiagram(project, chart, MERMAID),
  },
  {
    id: "plantuml",
    title: "PlantUML",
    extension: "puml",
    write: (project, chart) => writeDiagram(project, chart, PLANTUML),
  },
];
