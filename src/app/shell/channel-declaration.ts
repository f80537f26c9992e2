import type { ChannelSummary } from "../../checks/translation.ts";
import { IDENTIFIER } from "../../language/names.ts";
import { newId, type Project } from "../../model/project.ts";

const DECLARED = new RegExp(String.raw`^\s*(?:channel|input)\s+(${IDENTIFIER})(.*?)(?:\s+queue\b.*)?$`, "u");

/** Makes the channel's declaration say who sends it and how long its queue is, keeping the payload as written. */
export function declareChannel(draft: Project, { name, payload, input, capacity }: ChannelSummary): void {
  const written = (type: string): string =>
    `${input ? "input" : "channel"} ${name}${type}${capacity > 0 ? ` queue ${capacity}` : ""}`;
  for (const declaration of draft.declarations) {
    const [, declared, type] = DECLARED.exec(declaration.text) ?? [];
    if (declared !== name) continue;
    declaration.text = written(type);
    return;
  }
  draft.declarations.push({ id: newId(), text: written(payload && `: ${payload}`) });
}
