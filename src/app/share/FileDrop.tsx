import { FileUp } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { openUserFile } from "./opening.ts";

/** Opens a file dropped anywhere on the page. */
export function FileDrop(): ReactNode {
  const [over, setOver] = useState(false);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      const [file] = event.dataTransfer.files;
      if (event.type === "drop" && file) void openUserFile(file);
    };
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    over && (
      <div className="placeholder file-drop">
        <FileUp />
        <strong>Drop the file to open it</strong>
      </div>
    )
  );
}
