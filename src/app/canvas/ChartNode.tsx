import type { NodeProps } from "@xyflow/react";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import type { Id } from "../../language/diagnostic.ts";
import { IDENTIFIER } from "../../language/names.ts";
import type { Declaration } from "../../model/project.ts";
import { usePlayer } from "../store/player.ts";
import { useDiagnostics } from "../store/translation.ts";
import { addVariableTo } from "./commands.ts";
import { flag, reachable, useDimmed, useSelected } from "./flags.ts";
import { Marked } from "./Marked.tsx";
import type { ShapeNode } from "./StateNode.tsx";
import { useCanvas } from "./store.ts";

const NAME = new RegExp(IDENTIFIER, "u");

/** The value of a variable `back` steps before the one on show. */
const useValue = (chart: Id, name: string | undefined, back: number): string | undefined =>
  usePlayer(
    ({ trace, index }) =>
      trace?.steps[index - back]?.variables.find(
        (variable) => variable.name === name && trace.lifelines[variable.lifeline].element === chart,
      )?.value,
  );

function Variable({ chart, variable: { id, text } }: { chart: Id; variable: Declaration }): ReactElement {
  const name = NAME.exec(text)?.[0];
  const [value, before] = [useValue(chart, name, 0), useValue(chart, name, 1)];
  const changed = value !== undefined && before !== undefined && value !== before;
  const diagnostics = useDiagnostics(id);
  return (
    <li
      data-element={id}
      data-part="variable"
      data-variable={name}
      data-selected={flag(useSelected(id))}
      data-changed={flag(changed)}
      {...reachable(id)}
    >
      {value === undefined || diagnostics.length > 0 ? (
        <Marked text={text} diagnostics={diagnostics} />
      ) : (
        <span title={changed ? `${value}, was ${before}` : value}>
          {name} = <b>{value}</b> {changed && <s>{before}</s>}
        </span>
      )}
    </li>
  );
}

export function ChartNode({ id, data: { shape } }: NodeProps<ShapeNode>): ReactElement {
  const { name, variables, states } = shape.chart;
  return (
    <section
      className="canvas-chart"
      aria-label={`${name}, chart`}
      data-element={id}
      data-chart={name}
      data-selected={flag(useSelected(id))}
      data-target={flag(useCanvas(({ drag }) => drag?.target === id))}
      data-dimmed={flag(useDimmed(id))}
      {...reachable(id)}
    >
      <header className="nopan" style={{ height: shape.header }}>
        <div className="canvas-title">
          <span data-part="name">
            <Marked text={name} diagnostics={useDiagnostics(id)} />
          </span>
          <button type="button" aria-label={`Add a variable to ${name}`} onClick={() => addVariableTo(id)}>
            <Plus aria-hidden /> variable
          </button>
        </div>
        <ul aria-label="Variables">
          {variables.map((variable) => (
            <Variable key={variable.id} chart={id} variable={variable} />
          ))}
        </ul>
      </header>
      <div className="canvas-floor" data-part="floor">
        {states.length === 0 && "Double-click to add a state"}
      </div>
    </section>
  );
}
