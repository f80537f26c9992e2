import { CircleX, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Diagnostic } from "../../language/diagnostic.ts";

export function SeverityIcon({ severity }: Pick<Diagnostic, "severity">): ReactElement {
  const Icon = severity === "error" ? CircleX : TriangleAlert;
  return <Icon className="severity" data-tone={severity} role="img" aria-label={severity} />;
}
