import { translate } from "../checks/translate.ts";
import { printProject } from "../model/file/print.ts";
import { encodeLink } from "../model/link.ts";
import { Input } from "./input.ts";
import { EXIT, type Report } from "./report.ts";
import { addressOf, DEFAULT_PORT } from "./serve.ts";

function preview(input: Input, language: "cspm" | "kiltera"): string {
  const { diagnostics, previews } = translate(input.analyse());
  input.accept(diagnostics);
  return previews![language].text;
}

export const FORMATS = {
  cspm: (input: Input): string => preview(input, "cspm"),
  kiltera: (input: Input): string => preview(input, "kiltera"),
  ctrace: ({ project }: Input): string => printProject(project).text,
  link: ({ project, view }: Input): string => `${addressOf(DEFAULT_PORT)}#${encodeLink(project, view)}`,
};

export function convert(file: string, { to }: { to: keyof typeof FORMATS }, report: Report): number {
  const text = FORMATS[to](new Input(file, report));
  report.deliver(text.endsWith("\n") ? text : `${text}\n`);
  return EXIT.passed;
}
