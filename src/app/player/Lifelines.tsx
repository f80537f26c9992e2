import { FastForward } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import type { Trace } from "../../checks/trace.ts";
import { usePlayer } from "../store/player.ts";
import { IconButton } from "../ui/Button.tsx";
import { fireTimer, isNext, type Timer } from "./fire.ts";

function TimerRow({ timer }: { timer: Timer }): ReactElement {
  const ready = usePlayer(() => isNext(timer));
  return (
    <li className="player-variable player-timer">
      <span>{timer.name}</span> <span>{timer.left} left</span>
      <IconButton icon={FastForward} label={`Fire ${timer.name}`} disabled={!ready} onClick={() => fireTimer(timer)} />
    </li>
  );
}

/** Each lifeline's status, timers and variables at the step on show. A variable that the step changed shows its old value too. */
export function Lifelines({ trace }: { trace: Trace }): ReactElement {
  const index = usePlayer((player) => player.index);
  const { statuses, variables, timers = [] } = trace.steps[index];
  const earlier = new Map(trace.steps[index - 1]?.variables.map((v) => [`${v.lifeline} ${v.name}`, v.value]));
  const list = useRef<HTMLDivElement>(null);
  useEffect(
    () => void list.current?.querySelector("[data-changed]")?.scrollIntoView({ block: "nearest" }),
    [variables],
  );
  const lifelines = trace.lifelines.flatMap(({ name }, i) => {
    const status = statuses.find(({ lifeline }) => lifeline === i)?.text;
    const own = variables.filter(({ lifeline }) => lifeline === i);
    if (!status && own.length === 0) return [];
    return (
      <ul key={i} className="player-lifeline" aria-label={name}>
        <li className="player-status">
          <b>{name}</b> {status}
        </li>
        {timers
          .filter(({ lifeline }) => lifeline === i)
          .map((timer, position) => (
            <TimerRow key={position} timer={timer} />
          ))}
        {own.map(({ name, value }) => {
          const old = earlier.get(`${i} ${name}`) ?? value;
          return (
            <li key={name} className="player-variable" data-changed={old !== value || undefined}>
              <span>{name}</span>{" "}
              <span>
                {old !== value && (
                  <>
                    <del>{old}</del> →{" "}
                  </>
                )}
                {value}
              </span>
            </li>
          );
        })}
      </ul>
    );
  });
  return <div ref={list}>{lifelines}</div>;
}
