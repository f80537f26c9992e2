import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { encodeLink } from "../model/link.ts";
import { Input } from "./input.ts";
import { EXIT, type Report } from "./report.ts";
import { DEFAULT_PORT, serve } from "./serve.ts";

export async function open(file: string | undefined, { port }: { port?: number }, report: Report): Promise<number> {
  const input = file === undefined ? undefined : new Input(file, report);
  const app = fileURLToPath(new URL("../app", import.meta.url));
  if (!existsSync(join(app, "index.html"))) throw report.refuse("not-built", 'Build the IDE with "npm run build".');
  const address = await serve(app, port ?? DEFAULT_PORT).catch((error: Error) => {
    if (port !== undefined) throw report.refuse("bad-option", `Port ${port} cannot be used (${error.message}).`);
    report.note("warning", "port-in-use", `Port ${DEFAULT_PORT} is in use. Work that was saved there stays there.`);
    return serve(app, 0);
  });
  report.data.address = input ? `${address}#${encodeLink(input.project, input.view)}` : address;
  report.say(`Countertrace is running at ${report.data.address}\nPress Ctrl+C to stop.`);
  return EXIT.passed;
}
