import { printProject } from "../../model/file/print.ts";
import { useDocument } from "../store/document.ts";
import { notify } from "../store/notices.ts";
import { useSource } from "../store/source.ts";

export const projectText = (): string => printProject(useDocument.getState().project).text;

/** Saves a file, by default under the project's name. */
export function download(contents: string | Blob, extension: string, name = useDocument.getState().project.name): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = `${name || "Untitled"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** As `download`, for a file that is made from the project and so lacks any Source text that it has not taken. */
export function deliver(...file: Parameters<typeof download>): void {
  download(...file);
  const { draft } = useSource.getState();
  if (draft)
    notify({
      severity: "warning",
      message: "The file leaves out the Source text that has errors.",
      action: { label: "Download that text", run: () => download(draft.text, "ctrace") },
    });
}

export const downloadProject = (): void => deliver(projectText(), "ctrace");

export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ message: `${what} copied.` });
  } catch {
    notify({ severity: "warning", message: "The browser did not allow copying. Select the text and copy it by hand." });
  }
}
