import { Copy, Download, Link } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactElement, useState } from "react";
import { counted } from "../../language/counted.ts";
import { encodeLink, type LinkView } from "../../model/link.ts";
import { useDocument } from "../store/document.ts";
import { useSource } from "../store/source.ts";
import { useTranslation } from "../store/translation.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { Button } from "../ui/Button.tsx";
import { copyText, downloadProject } from "./export.ts";
import { currentView } from "./link-view.ts";

/** Mail and chat programs start to cut links at about this length. */
const LONG_LINK = 8000;

function opensOn({ check, step }: LinkView): string {
  const name = check === undefined ? undefined : useTranslation.getState().checks[check].name;
  const where = [name && `on “${name}”`, step !== undefined && "at the step on show"].filter(Boolean);
  return ["It opens as the reader's own copy", ...where].join(", ");
}

function ShareForm(): ReactElement {
  const [view] = useState(currentView);
  const [link] = useState(() => new URL(`#${encodeLink(useDocument.getState().project, view)}`, location.href).href);
  const drafting = useSource(({ draft }) => draft !== undefined);
  return (
    <div className="form">
      <div className="share-link">
        <input
          className="field code"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.target.select()}
        />
        <Button icon={Copy} look="primary" autoFocus onClick={() => copyText(link, "Link")}>
          Copy link
        </Button>
      </div>
      <p className="soft">The link holds the whole project, and nothing is uploaded. {opensOn(view)}.</p>
      {drafting && (
        <p className="form-mistake" data-tone="warning">
          The Source text that has errors is left out.
        </p>
      )}
      {link.length > LONG_LINK && (
        <p className="form-mistake" data-tone="warning">
          This link is long ({counted(link.length, "character")}), and some programs would cut it. The file is safer.
        </p>
      )}
      <Button icon={Download} onClick={downloadProject}>
        Download the file
      </Button>
    </div>
  );
}

export function SharePopover(): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button icon={Link} look="primary">
          Share
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="menu popover" aria-label="Share" align="end" sideOffset={6} collisionPadding={8}>
          <Boundary name="Sharing">
            <ShareForm />
          </Boundary>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
