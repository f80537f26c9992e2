import { CircleCheck, CircleDashed, CircleQuestionMark, LoaderCircle, OctagonX, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Result } from "../../checks/result.ts";

const LOOKS = {
  pass: { Icon: CircleCheck, label: "Passes" },
  vacuous: { Icon: TriangleAlert, label: "Passes vacuously" },
  fail: { Icon: OctagonX, label: "Fails" },
  unknown: { Icon: CircleQuestionMark, label: "Unknown" },
  running: { Icon: LoaderCircle, label: "Running" },
  waiting: { Icon: CircleDashed, label: "Waiting" },
};

export type Status = keyof typeof LOOKS | "stale";

export const statusOf = (result?: Result): keyof typeof LOOKS =>
  result?.verdict === "pass" && result.vacuous ? "vacuous" : (result?.verdict ?? "waiting");

/** A stale verdict gives way to a dashed ring, after a moment in which a quick answer can come unnoticed. */
export function Verdict({ status, last }: { status: Status; last?: Result }): ReactElement {
  const shown = status === "stale" ? statusOf(last) : status;
  const { Icon } = LOOKS[shown];
  const label = status === "stale" ? "Out of date" : LOOKS[status].label;
  return (
    <span className={`verdict ${shown}`} role="img" aria-label={label} title={label}>
      <Icon />
      {status === "stale" && <CircleDashed />}
    </span>
  );
}
