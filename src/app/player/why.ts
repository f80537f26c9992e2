import type { Id } from "../../language/diagnostic.ts";
import { modelOf } from "../shell/navigate.ts";
import { useDocument } from "../store/document.ts";
import { usePlayer } from "../store/player.ts";
import { openSimulation } from "./actions.ts";

/** Shows why a transition fired or not, step by step. With no run open, it starts one that has the transition's chart. */
export function askWhy(transition: Id): void {
  if (!usePlayer.getState().subject) {
    const { project } = useDocument.getState();
    const chart = modelOf(project, transition)!.name;
    openSimulation(project.systems.find(({ run }) => run.split(/[\s,(]+/).includes(chart))?.name ?? "");
  }
  usePlayer.setState({ why: { transition, lines: [] } });
}
