import { ChevronRight } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";

interface SectionProps {
  title: string;
  icon?: ReactNode;
  /** It starts folded. */
  folded?: boolean;
  /** It unfolds whenever this becomes a new object. */
  unfoldOn?: object;
  /** A button beside the title, shown while the section is unfolded. */
  action?: ReactNode;
  /** List items. */
  children: ReactNode;
}

export function Section({ title, icon, folded = false, unfoldOn, action, children }: SectionProps): ReactElement {
  const [open, setOpen] = useState(!folded);
  const [seen, setSeen] = useState(unfoldOn);
  if (unfoldOn !== seen) {
    setSeen(unfoldOn);
    if (unfoldOn) setOpen(true);
  }
  return (
    <section className="section" aria-label={title}>
      <header>
        <button type="button" className="section-title" aria-expanded={open} onClick={() => setOpen(!open)}>
          {icon}
          {title}
          <ChevronRight />
        </button>
        {open && action}
      </header>
      {open && <ul>{children}</ul>}
    </section>
  );
}
