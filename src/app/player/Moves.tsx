import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Move, Step, Trace } from "../../checks/trace.ts";
import { addDeclaration } from "../shell/project-edits.ts";
import { useDocument } from "../store/document.ts";
import { usePlayer } from "../store/player.ts";
import { useTranslation } from "../store/translation.ts";
import { Button } from "../ui/Button.tsx";
import { restart, take } from "./actions.ts";
import { movesMatching, notesOf, partiesOf, quietBecause } from "./rows.ts";
import { movesNow } from "./simulator.ts";
import { goTo } from "./transport.ts";

const FILTER_FROM = 8;
const MOST_LISTED = 100;

/** The ways to go on from the step on show. Those of the step before stay, inert, until these are known. */
export function Moves({ trace }: { trace: Trace }): ReactElement | undefined {
  const player = usePlayer();
  const { next, starts, index } = player;
  const pending =
    movesNow(
      player,
      useDocument(({ revision }) => revision),
    ) === undefined;
  if (!next) return undefined;
  const pick = (move: Move): void => {
    if (pending) return;
    goTo(move.key === trace.steps[index + 1]?.key ? index + 1 : index);
    if (usePlayer.getState().index === index) take(move);
  };
  return (
    <div className="player-moves" aria-busy={pending}>
      {next.moves.length > 0 ? (
        <MoveList trace={trace} moves={next.moves} taken={trace.steps[index + 1]} pending={pending} onPick={pick} />
      ) : next.problem ? (
        <p>{next.problem === player.problem ? "Not known until the model can run again." : next.problem}</p>
      ) : (
        <Standstill step={next.after} trace={trace} />
      )}
      {index === 0 && starts.length > 1 && (
        <>
          <h4>Ways to start</h4>
          <MoveList trace={trace} moves={starts} taken={trace.steps[0]} pending={false} onPick={restart} />
        </>
      )}
    </div>
  );
}

interface MoveListProps {
  trace: Trace;
  moves: Move[];
  /** The one that the run on show takes. */
  taken?: Move;
  pending: boolean;
  onPick(move: Move): void;
}

function MoveList({ trace, moves, taken, pending, onPick }: MoveListProps): ReactElement {
  const [filter, setFilter] = useState("");
  const many = moves.length >= FILTER_FROM;
  const matching = many ? movesMatching(moves, trace, filter) : moves;
  return (
    <>
      {many && (
        <input
          type="search"
          className="field"
          aria-label="Filter the moves"
          placeholder={`Filter ${moves.length} moves`}
          value={filter}
          onChange={(event) => setFilter(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && matching.length > 0 && onPick(matching[0])}
        />
      )}
      {matching.slice(0, MOST_LISTED).map((move, position) => (
        <button
          // The focus should keep its place when the moves change.
          key={position}
          type="button"
          className="player-move"
          aria-disabled={pending}
          aria-current={!pending && move.key === taken?.key}
          data-quiet={quietBecause(move) && true}
          title={move.fault ?? quietBecause(move)}
          onClick={() => onPick(move)}
        >
          <code>
            {move.label}
            <i>{notesOf(move)}</i>
          </code>{" "}
          <small>
            {partiesOf(move, trace)}
            {move.fault && <strong> goes wrong</strong>}
          </small>
        </button>
      ))}
      {matching.length > MOST_LISTED && <p>And {matching.length - MOST_LISTED} more: type to narrow them down.</p>}
      {matching.length === 0 && <p>No move matches.</p>}
    </>
  );
}

/** Why nothing can follow a step, and the declarations that might get things going. */
function Standstill({ step, trace }: { step: Step; trace: Trace }): ReactElement {
  const diagnostics = useTranslation((translation) => translation.diagnostics);
  if (step.fault) return <p>Nothing can follow a step that goes wrong.</p>;
  const fixes = new Map(diagnostics.flatMap(({ fix }) => (fix ? [[fix.declaration, fix.title]] : [])));
  return (
    <>
      <p>
        <b>Nothing can happen.</b>
      </p>
      {[...fixes].map(([text, title]) => (
        <Button key={text} icon={Plus} onClick={() => addDeclaration(text)}>
          {title}
        </Button>
      ))}
      {step.statuses.map(({ lifeline, text }) => (
        <p key={lifeline}>
          {trace.lifelines[lifeline]?.name} {text}.
        </p>
      ))}
    </>
  );
}
