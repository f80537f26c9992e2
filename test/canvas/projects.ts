import { parseProject } from "../../src/model/file/parse.ts";
import type { Project } from "../../src/model/project.ts";

export function projectOf(body: string): Project {
  const { project, diagnostics } = parseProject(`countertrace 1\nproject Test\n${body}\n`);
  if (!project) throw new Error(diagnostics[0].message);
  return project;
}

export const idOf = ({ charts }: Project, name: string) =>
  charts.flatMap((chart) => [chart, ...chart.states]).find((each) => each.name === name)!.id;
