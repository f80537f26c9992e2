import { proxy } from "comlink";
import type { CheckApi } from "../../../workers/check.ts";
import type { Result } from "../../checks/result.ts";
import type { Limits, Progress } from "../../engine/question.ts";
import type { Id } from "../../language/diagnostic.ts";
import { Stopped, workerHandle } from "../shell/worker-handle.ts";
import { useDocument } from "../store/document.ts";
import { useResults } from "../store/results.ts";
import { useTranslation } from "../store/translation.ts";

const UNASKED: Limits = { seconds: 1, bytes: 256 * 2 ** 20 };
const ASKED: Limits = { seconds: Number.POSITIVE_INFINITY, bytes: 2 * 2 ** 30 };
/** A check that answers within this time is never shown as running, and is left to finish after an edit. */
const QUICK_MS = 250;
/** Ends an unasked check that is stuck where the search's own clock is not read. */
const WATCHDOG_MS = 4000;

const worker = workerHandle<CheckApi>(
  () => new Worker(new URL("../../../workers/check.ts", import.meta.url), { type: "module" }),
);

interface Job {
  check: Id;
  asked: boolean;
  revision: number;
  searching: boolean;
  progress?: Progress;
  cancelled?: boolean;
  timers: ReturnType<typeof setTimeout>[];
}

let current: Job | undefined;

const isLatest = (revision: number): boolean => revision === useDocument.getState().revision;

export const ranOut = (result?: Result): boolean =>
  result?.cause === "time" || result?.cause === "memory" || result?.cause === "cancelled";

/** The first check that the user asked for, or else one with no fresh answer. One that overran waits to be asked. */
function nextJob(): Job | undefined {
  const { checks, revision } = useTranslation.getState();
  if (!isLatest(revision)) return undefined;
  const { answers, asked } = useResults.getState();
  const check = asked[0] ?? checks.find(({ id }) => answers[id]?.revision !== revision && !answers[id]?.overran)?.id;
  return check === undefined ? undefined : { check, asked: asked.length > 0, revision, searching: false, timers: [] };
}

/** The answer of a check whose worker ended before it did. */
function cutShort({ progress, cancelled }: Job, thrown: unknown): Result {
  const [cause, sentence]: [Result["cause"], string] = !(thrown instanceof Stopped)
    ? ["error", `The checker stopped through a fault of its own (${thrown}).`]
    : cancelled
      ? ["cancelled", "Cancelled before it found an answer."]
      : ["time", "It ran out of time before it found an answer."];
  return {
    states: 0,
    transitions: 0,
    depth: 0,
    seconds: 0,
    ...progress,
    verdict: "unknown",
    cause,
    sentence,
    details: [],
  };
}

async function search(job: Job): Promise<Result | undefined> {
  const show = (): void => useResults.setState({ running: { check: job.check, progress: job.progress } });
  const onProgress = (progress: Progress): void => {
    job.progress = progress;
    if (current === job && useResults.getState().running) show();
  };
  job.timers.push(setTimeout(show, QUICK_MS));
  await worker.call((api) => api.load(useDocument.getState().project, job.revision));
  if (!isLatest(job.revision)) return undefined;
  job.searching = true;
  if (!job.asked) job.timers.push(setTimeout(worker.stop, WATCHDOG_MS));
  return worker.call((api) => api.run(job.check, job.asked ? ASKED : UNASKED, proxy(onProgress)));
}

async function runDue(): Promise<void> {
  const job = current ? undefined : nextJob();
  if (!job) return;
  current = job;
  const result = await search(job).catch((thrown) => {
    worker.stop();
    return cutShort(job, thrown);
  });
  job.timers.forEach(clearTimeout);
  // An idle worker collects no garbage, so a long search would hold its memory for good.
  if (job.asked && result && result.seconds > UNASKED.seconds) worker.stop();
  current = undefined;
  useResults.setState({ running: undefined });
  if (result && isLatest(job.revision))
    useResults.setState(({ answers, asked }) => ({
      answers: {
        ...answers,
        [job.check]: { result, revision: job.revision, overran: ranOut(result) || result.seconds > UNASKED.seconds },
      },
      asked: job.asked ? asked.filter((id) => id !== job.check) : asked,
    }));
  void runDue();
}

/** Runs checks with no time limit, one after another. */
export function runInFull(checks: Id[]): void {
  useResults.setState(({ asked }) => ({ asked: [...new Set([...asked, ...checks])] }));
  void runDue();
}

/** Lets a check that overran run by itself again, after an edit that was aimed at it. */
export function retry(check: Id): void {
  const { answers } = useResults.getState();
  if (answers[check]?.overran)
    useResults.setState({ answers: { ...answers, [check]: { ...answers[check], overran: false } } });
}

export function cancel(checks: Id[]): void {
  useResults.setState(({ asked }) => ({ asked: asked.filter((id) => !checks.includes(id)) }));
  if (!current || !checks.includes(current.check)) return;
  current.cancelled = true;
  worker.stop();
}

/** Answers every check again after each translation. An edit ends whatever was running. */
export function startRunner(): void {
  useDocument.subscribe(({ revision, opening }, before) => {
    if (opening !== before.opening) useResults.setState({ answers: {}, running: undefined });
    if (revision === before.revision) return;
    if (useResults.getState().asked.length > 0) useResults.setState({ asked: [] });
    current?.timers.push(setTimeout(worker.stop, current.searching ? QUICK_MS : WATCHDOG_MS));
  });
  useTranslation.subscribe(({ checks }) => {
    useResults.setState(({ asked }) => ({ asked: asked.filter((id) => checks.some((check) => check.id === id)) }));
    void runDue();
  });
}
