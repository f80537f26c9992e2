import "./checks.css";
import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import type { Id } from "../../language/diagnostic.ts";
import { useEditing, usePlaceIn } from "../shell/use-editing.ts";
import { useDrafting } from "../store/source.ts";
import { useTranslation } from "../store/translation.ts";
import { IconButton } from "../ui/Button.tsx";
import { Section } from "../ui/Section.tsx";
import { composeCheck } from "./add.ts";
import { CheckRow } from "./CheckRow.tsx";
import { selectCheck } from "./selection.ts";

export function CheckList(): ReactElement {
  const checks = useTranslation((translation) => translation.checks);
  const translated = useTranslation(({ revision }) => revision >= 0);
  const drafting = useDrafting();
  const [editing, setEditing] = useEditing();
  const open = (id: Id): void => {
    selectCheck(id);
    setEditing(id);
  };
  return (
    <Section
      title="Checks"
      unfoldOn={usePlaceIn(checks)}
      action={<IconButton icon={Plus} label="Add a check" onClick={composeCheck} />}
    >
      {drafting && checks.length > 0 && <li className="section-hint">These wait for the Source text to be mended.</li>}
      {checks.map((entry) => (
        <CheckRow
          key={entry.id}
          entry={entry}
          editing={editing === entry.id}
          onEditing={(on) => (on ? open(entry.id) : setEditing())}
        />
      ))}
      {translated && checks.length === 0 && <li className="section-hint">Add a question to ask of the design.</li>}
    </Section>
  );
}
