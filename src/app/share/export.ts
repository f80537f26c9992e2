import { printProject } from "../../model/file/print.ts";
import { useDocument } from "../store/document.ts";
import { notify } from "../store/notices.ts";

export const projectText = (): string => printProject(useDocument.getState().project).text;

/** Saves `text` as a file, by default under the project's name. */
export function download(text: string, extension: string, name = useDocument.getState().project.name): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = `${name || "Untitled"}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const downloadProject = (): void => download(projectText(), "ctrace");

export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify({ message: `${what} copied.` });
  } catch {
    notify({ severity: "warning", message: "The browser did not allow copying. Select the text and copy it by hand." });
  }
}
