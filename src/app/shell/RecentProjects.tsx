import { Trash2 } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { type ReactNode, useEffect, useState } from "react";
import { isOnScreen } from "../share/autosave.ts";
import { openStored } from "../share/opening.ts";
import { deleteStored, listStored, type StoredProject, store } from "../share/storage.ts";
import { notify } from "../store/notices.ts";

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

async function remove(project: StoredProject): Promise<void> {
  await deleteStored(project.id);
  notify({
    severity: "warning",
    message: `“${project.name}” was deleted from this browser.`,
    action: { label: "Bring it back", run: () => store(project, undefined) },
  });
}

export function RecentProjects(): ReactNode {
  const [stored, setStored] = useState<StoredProject[]>();
  useEffect(() => void listStored().then(setStored, () => setStored([])), []);
  if (stored?.length === 0)
    return (
      <DropdownMenu.Item disabled className="menu-item">
        Nothing is saved in this browser yet.
      </DropdownMenu.Item>
    );
  return stored?.map((project) => {
    const { id, name, copy, summary, savedAt } = project;
    return (
      <div key={id} className="recent">
        <DropdownMenu.Item className="menu-item" onSelect={() => openStored(id)}>
          <span className="row-name">{copy ? `${name} (copy)` : name}</span>
          <kbd>{isOnScreen(id) ? "On screen" : WHEN.format(savedAt)}</kbd>
          <small>{summary}</small>
        </DropdownMenu.Item>
        <DropdownMenu.Item
          className="menu-item"
          aria-label={`Delete ${name}`}
          disabled={isOnScreen(id)}
          onSelect={() => remove(project)}
        >
          <Trash2 />
        </DropdownMenu.Item>
      </div>
    );
  });
}
