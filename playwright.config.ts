import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-chromium.mjs";

// Set BASE_URL to test a server that is already running. Otherwise the built app is served on a free port, and
// Playwright sets BASE_URL for its workers from the address that the server prints.
const baseURL = process.env.BASE_URL;

export default defineConfig({
  testDir: "e2e",
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "list",
  use: {
    baseURL,
    viewport: { width: 1280, height: 720 },
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    },
  },
  webServer: baseURL
    ? undefined
    : { command: "node dist/cli/countertrace.js --port 0", wait: { stdout: /(?<base_url>http:\S+)/ } },
});
