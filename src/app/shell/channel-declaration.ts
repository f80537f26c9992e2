import type { ChannelSummary } from "../../checks/translation.ts";
import { IDENTIFIER } from "../../language/names.ts";
import { newId, type Project } from "../../model/project.ts";

const NAMES = String.raw`${IDENTIFIER}(?:\s*,\s*${IDENTIFIER})*`;
const DECLARED = new RegExp(String.raw`^(channel|input)\s+(${NAMES})(\s*:.*?)?(\s+queue\b.*?)?(\s*//.*)?$`, "u");

/**
 * Gives the channel one declaration of its own, which says who sends it and how long its queue is. Its payload stays
 * as it was written, and the channels that shared a line with it stay as they were.
 */
export function declareChannel(draft: Project, channel: ChannelSummary): void {
  const { name, input, capacity } = channel;
  const mentions = draft.declarations.flatMap((declaration) => {
    const [, keyword, listed, payload = "", queue = "", remark = ""] = DECLARED.exec(declaration.text) ?? [];
    const names = listed?.split(/\s*,\s*/) ?? [];
    if (!names.includes(name)) return [];
    const others = names.filter((other) => other !== name).join(", ");
    return [{ declaration, payload, remark, rest: others && `${keyword} ${others}${payload}${queue}${remark}` }];
  });
  // The payload of an input is never inferred.
  const inferred = input && channel.payload ? `: ${channel.payload}` : "";
  const payload = mentions.find((mention) => mention.payload)?.payload ?? inferred;
  const text = `${input ? "input" : "channel"} ${name}${payload}${capacity > 0 ? ` queue ${capacity}` : ""}`;
  // The last mention comes after any type that the payload names.
  const last = mentions.at(-1);
  for (const { declaration, rest, remark } of mentions) {
    if (rest) declaration.text = rest;
    else if (declaration === last?.declaration) declaration.text = text + remark;
    else draft.declarations.splice(draft.declarations.indexOf(declaration), 1);
  }
  if (!last || last.rest) draft.declarations.push({ id: newId(), text });
}
