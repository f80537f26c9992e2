import { produce } from "immer";
import type { Id } from "../../language/diagnostic.ts";
import type { Chart, Point, Project } from "../../model/project.ts";
import { useDocument } from "../store/document.ts";
import { notify } from "../store/notices.ts";
import { fitAll, refit, revealElements } from "./camera.ts";
import { arranged } from "./scene/arrange.ts";
import { lacksLayout, layOut } from "./scene/elk.ts";
import { sceneOf } from "./scene/scene.ts";
import { change, currentScene, useCanvas } from "./store.ts";

/** ELK's positions for the states of the charts; none if it fails. Its worker is large, and lives for one call. */
async function positionsFor(charts: Chart[]): Promise<Record<Id, Point>> {
  const scene = currentScene();
  const worker = new Worker(new URL("../../../workers/layout.ts", import.meta.url), { type: "module" });
  const crash = new Promise<never>((_resolve, reject) => {
    worker.onerror = () => reject(new Error("Its worker could not be loaded."));
  });
  const work = import("elkjs/lib/elk-api.js").then(({ default: Elk }) =>
    layOut(new Elk({ workerFactory: () => worker }), scene, charts),
  );
  useCanvas.setState({ busy: true });
  try {
    return await Promise.race([work, crash]);
  } catch (thrown) {
    notify({ severity: "warning", message: "The automatic layout failed.", detail: String(thrown) });
    return {};
  } finally {
    worker.terminate();
    useCanvas.setState({ busy: false });
  }
}

/** Takes the new positions for the charts' states, as far as the project still has them. */
function adopt({ charts, layout }: Project, positions: Record<Id, Point>): void {
  for (const { states, transitions } of charts) {
    for (const { id } of states) if (positions[id]) layout.positions[id] = positions[id];
    for (const { id, source } of transitions) if (positions[source]) delete layout.bends[id];
  }
}

/** Lays out the charts that have no positions. That is no step of the user's, so it leaves nothing to undo. */
export async function layOutNewCharts(): Promise<void> {
  const { charts, layout } = useDocument.getState().project;
  const lacking = charts.filter((chart) => lacksLayout(chart, layout));
  if (lacking.length === 0 || useCanvas.getState().busy) return;
  const positions = await positionsFor(lacking);
  useDocument.setState(({ project }) => {
    if (!project.charts.some(({ id }) => lacking.some((chart) => chart.id === id))) return {};
    const laidOut = produce(project, (draft) => adopt(draft, positions));
    return { project: arranged(laidOut, sceneOf(laidOut), () => undefined) };
  });
  refit(lacking.map(({ id }) => id));
  await layOutNewCharts();
}

/** Lays out these charts afresh; if they are all the charts, it lines them up too. */
export async function tidy(charts: Chart[]): Promise<void> {
  const all = charts.length === useDocument.getState().project.charts.length;
  const positions = await positionsFor(charts);
  change((draft) => {
    adopt(draft, positions);
    if (all) for (const { id } of charts) delete draft.layout.positions[id];
  });
  if (all) fitAll();
  else revealElements(charts.map(({ id }) => id));
}
