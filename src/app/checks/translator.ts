import type { TranslateApi } from "../../../workers/translate.ts";
import type { Translation } from "../../checks/translation.ts";
import type { Diagnostic } from "../../language/diagnostic.ts";
import type { Project } from "../../model/project.ts";
import { Stopped, workerHandle } from "../shell/worker-handle.ts";
import { useDocument } from "../store/document.ts";
import { useTranslation } from "../store/translation.ts";

/** How long a translation of an earlier revision may hold up the latest one. */
const PATIENCE_MS = 2000;

const worker = workerHandle<TranslateApi>(
  () => new Worker(new URL("../../../workers/translate.ts", import.meta.url), { type: "module" }),
);

let busy = false;
let impatience: ReturnType<typeof setTimeout> | undefined;

function crashed(thrown: unknown): Translation {
  worker.stop();
  const message = `The project could not be translated, through a fault of Countertrace's own (${thrown}).`;
  return {
    ...useTranslation.getState(),
    previews: undefined,
    diagnostics: [{ severity: "error", code: "internal", message, origin: { element: "" } }],
  };
}

/** One translation runs at a time; revisions that come and go meanwhile are skipped. */
async function translateLatest(): Promise<void> {
  if (busy) {
    impatience ??= setTimeout(worker.stop, PATIENCE_MS);
    return;
  }
  busy = true;
  const { project, revision, opening } = useDocument.getState();
  const translation = await worker
    .call((api) => api.translate(project))
    .catch((thrown) => (thrown instanceof Stopped ? undefined : crashed(thrown)));
  clearTimeout(impatience);
  impatience = undefined;
  busy = false;
  if (translation && opening === useDocument.getState().opening)
    useTranslation.setState(({ previews, warnings }) => ({
      ...translation,
      diagnostics: [...translation.diagnostics, ...warnings],
      revision,
      previews: translation.previews ?? previews,
      previewsStale: !translation.previews,
    }));
  if (revision !== useDocument.getState().revision) void translateLatest();
}

/** What would be wrong with the charts of a project that is only a draft. If the worker fails, nothing is known. */
export const diagnose = (project: Project): Promise<Diagnostic[]> =>
  worker.call((api) => api.diagnose(project)).catch(() => []);

/** Keeps the translation up with the project. */
export function startTranslator(): void {
  useDocument.subscribe(({ revision, opening }, before) => {
    if (opening !== before.opening) useTranslation.setState(useTranslation.getInitialState(), true);
    if (revision !== before.revision) queueMicrotask(translateLatest);
  });
}
