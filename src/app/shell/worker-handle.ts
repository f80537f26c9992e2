import { type Remote, wrap } from "comlink";

/** What a call rejects with when its worker was stopped on purpose. */
export class Stopped extends Error {}

export interface WorkerHandle<Api> {
  /** Starts the worker if there is none. Rejects if the worker throws, crashes, fails to load or is stopped. */
  call<T>(request: (api: Remote<Api>) => Promise<T>): Promise<T>;
  /** Ends the worker at once, whatever it is doing. The next call starts a new one. */
  stop(): void;
}

/** A comlink worker that can be ended in mid-call. Comlink alone would leave such a call pending for ever. */
export function workerHandle<Api>(spawn: () => Worker): WorkerHandle<Api> {
  let live: { worker: Worker; api: Remote<Api> } | undefined;
  const pending = new Set<(reason: Error) => void>();
  const end = (reason: Error): void => {
    live?.worker.terminate();
    live = undefined;
    for (const reject of pending) reject(reason);
    pending.clear();
  };
  const start = (): NonNullable<typeof live> => {
    const worker = spawn();
    worker.onerror = (event) => {
      if (live?.worker === worker) end(new Error(event.message ?? "The worker could not be loaded"));
    };
    return { worker, api: wrap<Api>(worker) };
  };
  return {
    call: (request) =>
      new Promise((resolve, reject) => {
        live ??= start();
        pending.add(reject);
        request(live.api)
          .then(resolve, reject)
          .finally(() => pending.delete(reject));
      }),
    stop: () => end(new Stopped()),
  };
}
