// Installs a Chromium unless there is one. Debian's package needs root; Playwright's build does not.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { findChromium } from "./find-chromium.mjs";

const run = (command) => spawnSync(command, { shell: true, stdio: "inherit" });
const isRoot = process.getuid?.() === 0;
const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

if (!findChromium() && isRoot && isDebian) {
  run("apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium");
}
if (!findChromium()) run(`npx playwright install --no-shell ${isRoot ? "--with-deps " : ""}chromium`);
if (!existsSync(findChromium() ?? "")) {
  console.error("The browser tests need Chromium. Install it, or set CHROMIUM to the path of its program.");
  process.exitCode = 1;
}
