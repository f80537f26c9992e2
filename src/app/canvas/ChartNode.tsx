import type { NodeProps } from "@xyflow/react";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { omissionsLine } from "../../drawing/text.ts";
import { type Id, isError } from "../../language/diagnostic.ts";
import { IDENTIFIER } from "../../language/names.ts";
import type { Chart, Declaration } from "../../model/project.ts";
import { usePlayer } from "../store/player.ts";
import { useDiagnostics } from "../store/translation.ts";
import { addVariableTo } from "./commands.ts";
import { flag, isDimmed, reachable, severityOf, useSelected } from "./flags.ts";
import { Marked } from "./Marked.tsx";
import type { ShapeNode } from "./nodes.ts";
import { useCanvas } from "./store.ts";

const NAME = new RegExp(`(?:(?:param|durable)\\s+)?(${IDENTIFIER})`, "u");

/** The value of a variable, in each instance of its chart, `back` steps before the one on show. */
const useValue = (chart: Id, name: string | undefined, back: number): string | undefined =>
  usePlayer(
    ({ trace, index }) =>
      trace?.steps[index - back]?.variables
        .filter((variable) => variable.name === name && trace.lifelines[variable.lifeline].element === chart)
        .map(({ value }) => value)
        .join(" · ") || undefined,
  );

function Variable({ chart, variable: { id, text } }: { chart: Id; variable: Declaration }): ReactElement {
  const name = NAME.exec(text)?.[1];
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
      data-severity={severityOf(diagnostics)}
      {...reachable(id)}
    >
      {value === undefined || diagnostics.some(isError) ? (
        <Marked text={text} diagnostics={diagnostics} />
      ) : (
        <span title={changed ? `${value}, was ${before}` : value}>
          {name} = <b>{value}</b> {changed && `(was ${before})`}
        </span>
      )}
    </li>
  );
}

/** It stands for the first omission that is not yet assumed harmless, and its tooltip lists them all. */
function Omissions({ chart }: { chart: Chart }): ReactElement {
  const omissions = chart.omissions!;
  const { id } = omissions.find(({ assumed }) => !assumed) ?? omissions[0];
  return (
    <li
      className="canvas-omissions"
      title={omissions.map(({ text, assumed }) => (assumed ? `${text} (assumed harmless)` : text)).join("\n")}
      data-element={id}
      data-part="omissions"
      data-selected={flag(useSelected(id))}
      {...reachable(id)}
    >
      {omissionsLine(chart)}
    </li>
  );
}

export function ChartNode({ id, data: { shape } }: NodeProps<ShapeNode>): ReactElement {
  const { name, variables, semantics } = shape.chart;
  return (
    <section
      className="canvas-chart"
      aria-label={`${name}, chart`}
      data-element={id}
      data-chart={name}
      data-selected={flag(useSelected(id))}
      data-target={flag(useCanvas(({ drag }) => drag?.target === id))}
      data-dimmed={flag(usePlayer((player) => isDimmed(player, id)))}
      {...reachable(id)}
    >
      <header className="nopan" style={{ height: shape.header }}>
        <div className="canvas-title">
          <span data-part="name">
            <Marked text={name} diagnostics={useDiagnostics(id)} />
          </span>
          {semantics && (
            <span className="canvas-tag" title="This chart runs by the semantics of Statemate">
              Statemate
            </span>
          )}
          <button type="button" aria-label={`Add a variable to ${name}`} onClick={() => addVariableTo(id)}>
            <Plus aria-hidden /> variable
          </button>
        </div>
        <ul aria-label="Variables">
          {variables.map((variable) => (
            <Variable key={variable.id} chart={id} variable={variable} />
          ))}
          {omissionsLine(shape.chart) && <Omissions chart={shape.chart} />}
        </ul>
      </header>
      <div className="canvas-floor" data-part="floor">
        {shape.children.length === 0 && "Double-click to add a state"}
      </div>
    </section>
  );
}
