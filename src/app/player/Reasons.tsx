import { X } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import type { Id } from "../../language/diagnostic.ts";
import { useDocument } from "../store/document.ts";
import { usePlayer } from "../store/player.ts";
import { IconButton } from "../ui/Button.tsx";
import { nameOf } from "./names.ts";
import { askAboutRun } from "./simulator.ts";

/** Why a transition fired or not. It is asked again whenever the next moves are, which is once the player rests. */
export function Reasons({ transition }: { transition: Id }): ReactElement | undefined {
  const name = useDocument(({ project }) => nameOf(project, transition));
  const next = usePlayer((player) => player.next);
  const [lines, setLines] = useState<string[]>([]);
  useEffect(() => {
    let wanted = true;
    const show = (answer: string[]): void => void (wanted && setLines(answer));
    if (next?.problem) show([next.problem]);
    else if (next)
      askAboutRun((api, request) => api.why(request, transition)).then(show, (thrown) => show([String(thrown)]));
    return () => {
      wanted = false;
    };
  }, [next, transition]);
  if (name === undefined) return undefined;
  return (
    <section className="player-why" aria-label="Why" aria-live="polite">
      <p>
        <b>{name}</b> {lines.join(" ")}
      </p>
      <IconButton icon={X} label="Stop explaining" onClick={() => usePlayer.setState({ why: undefined })} />
    </section>
  );
}
