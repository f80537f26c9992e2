import { X } from "lucide-react";
import type { ReactElement } from "react";
import { dismiss, type Notice, useNotices } from "../store/notices.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { SeverityIcon } from "../ui/SeverityIcon.tsx";

function NoticeCard({ notice }: { notice: Notice }): ReactElement {
  const { severity, message, detail, quote, items, action } = notice;
  const act = (): void => {
    action?.run();
    dismiss(notice);
  };
  return (
    <div className="menu notice" role={severity ? "alert" : "status"}>
      {severity && <SeverityIcon severity={severity} />}
      <div className="notice-text">
        <strong>{message}</strong>
        {detail && <span className="soft">{detail}</span>}
        {quote && <code>{quote}</code>}
        {items && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
          <ul className="soft" tabIndex={0}>
            {[...new Set(items)].map((item) => (
              <li key={item}>{item}</li>
            ))}
          </ul>
        )}
      </div>
      {action && <Button onClick={act}>{action.label}</Button>}
      <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />
    </div>
  );
}

export function Notices(): ReactElement {
  const { notices } = useNotices();
  return (
    <div className="notices">
      {notices.map((notice) => (
        <NoticeCard key={notice.message} notice={notice} />
      ))}
    </div>
  );
}
