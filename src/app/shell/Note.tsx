import { Pencil } from "lucide-react";
import { type ReactElement, useState } from "react";
import { edit, typingIn, useDocument } from "../store/document.ts";
import { IconButton } from "../ui/Button.tsx";

/** What the project is and what to try. A click shows the whole of a long note. */
export function Note(): ReactElement {
  const note = useDocument(({ project }) => project.note);
  const [mode, setMode] = useState<"short" | "whole" | "editing">("short");
  if (mode === "editing")
    return (
      <textarea
        className="field note"
        aria-label="Note"
        placeholder="What this project is, and what to try."
        // biome-ignore lint/a11y/noAutofocus: the user has just asked to write here
        autoFocus
        value={note}
        onChange={({ target }) => edit((draft) => Object.assign(draft, { note: target.value }), typingIn("note"))}
        onKeyDown={({ key }) => key === "Escape" && setMode("whole")}
        onBlur={() => setMode("whole")}
      />
    );
  const blank = note.trim() === "";
  return (
    <div className="row note">
      <button
        type="button"
        className="note-text"
        aria-expanded={blank ? undefined : mode === "whole"}
        onClick={() => setMode(blank ? "editing" : mode === "whole" ? "short" : "whole")}
      >
        <span>{blank ? "Add a note…" : note}</span>
      </button>
      {!blank && (
        <div className="row-actions">
          <IconButton icon={Pencil} label="Edit the note" onClick={() => setMode("editing")} />
        </div>
      )}
    </div>
  );
}
