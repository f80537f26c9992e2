import type { ReactElement } from "react";
import { ChartCanvas } from "../canvas/ChartCanvas.tsx";
import { TextModelView } from "../editor/TextModelView.tsx";
import { ScenarioView } from "../sequence/ScenarioView.tsx";
import { useDocument } from "../store/document.ts";
import { useView } from "../store/view.ts";
import { Boundary } from "../ui/Boundary.tsx";

/** The model on show. When it is deleted, the charts take its place. */
export function Centre(): ReactElement {
  const model = useView((view) => view.model);
  const isScenario = useDocument(({ project }) => project.scenarios.some(({ id }) => id === model));
  const text = useDocument(({ project }) => project.texts.find(({ id }) => id === model));
  return (
    <main className="centre">
      <Boundary key={model} name="This view">
        {text ? <TextModelView model={text} /> : model && isScenario ? <ScenarioView id={model} /> : <ChartCanvas />}
      </Boundary>
    </main>
  );
}
