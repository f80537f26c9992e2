import { freshName } from "../../language/names.ts";
import { removeElements } from "../../model/edits/remove.ts";
import { namesOf } from "../../model/edits/tree.ts";
import type { Chart, Project } from "../../model/project.ts";

/**
 * Adds synthesised charts to a draft. With `replace`, each takes the place of the chart of its name, in the list and
 * on the canvas. Any other clash of names gives the new chart a number.
 */
export function adoptCharts(draft: Project, charts: Chart[], replace: boolean): void {
  for (const chart of charts) {
    const index = replace ? draft.charts.findIndex(({ name }) => name === chart.name) : -1;
    if (index < 0) {
      const taken = namesOf([...draft.charts, ...draft.scenarios, ...draft.texts, ...charts], chart.id);
      draft.charts.push({ ...chart, name: freshName(chart.name, taken) });
      continue;
    }
    const { id } = draft.charts[index];
    if (draft.layout.positions[id]) draft.layout.positions[chart.id] = draft.layout.positions[id];
    removeElements(draft, [id]);
    draft.charts.splice(index, 0, chart);
  }
}
