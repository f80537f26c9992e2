import type { Remote } from "comlink";
import type { OpenApi } from "../../../workers/open.ts";
import type { Opened } from "../../model/open.ts";
import { workerHandle } from "../shell/worker-handle.ts";

/** Reads a file or a paste in a worker of its own, which is loaded only now and ends with its answer. */
export function importing(open: (api: Remote<OpenApi>) => Promise<Opened>): Promise<Opened> {
  const worker = workerHandle<OpenApi>(
    () => new Worker(new URL("../../../workers/open.ts", import.meta.url), { type: "module" }),
  );
  return worker.call(open).finally(worker.stop);
}
