import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "@playwright/test";

test("the built command serves a file's project, on a page that may share memory", async ({ page }) => {
  const args = ["dist/cli/countertrace.js", "open", "test/model/sample.ctrace", "--port", "0", "--json"];
  const server = spawn(process.execPath, args);
  try {
    const [output] = await once(server.stdout, "data");
    await page.goto(JSON.parse(output).address);
    await expect(page.getByText("Serving a patient").first()).toBeVisible();
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  } finally {
    server.kill();
  }
});
