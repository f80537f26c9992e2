import type { Chart, Project } from "../model/project.ts";
import type { Written } from "./imported.ts";

interface Export {
  id: "scxml" | "xstate" | "mermaid" | "plantuml";
  title: string;
  /** Without its dot. */
  extension: string;
  write(project: Project, chart: Chart): Written;
}

/** The formats in which one chart can be written. */
export const EXPORTS: Export[] = [];
