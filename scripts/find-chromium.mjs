import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser for the tests: the one that CHROMIUM names, else one on the PATH, else Playwright's own, if any. */
export function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM || [...onPath, chromium.executablePath()].find(existsSync);
}
