import { expect, test } from "@playwright/test";
import { chooseFile, DOOR, expectVerdicts, line, openDoor, savedText, showTab, startOn } from "./app.ts";
import { state } from "./canvas.ts";

test("comments and layout survive an edit of the text, and then one on the canvas", async ({ page }) => {
  const commented = DOOR.replace("  state Ajar", "  // Half open.\n$&").replace("  Ajar -> Jammed", "  // Rare.\n$&");
  await startOn(page, commented);
  const before = await savedText(page);
  await line(await showTab(page, "Source"), /state\sJammed/).click();
  await page.keyboard.press("End");
  await page.keyboard.type(" // Stuck.");
  const typed = before.replace("  state Jammed", "  // Stuck.\n$&");
  await expect.poll(() => savedText(page)).toBe(typed);

  await state(page, "Ajar").dblclick();
  await page.keyboard.type("Open\n");
  await expect.poll(() => savedText(page)).toBe(typed.replaceAll("Ajar", "Open"));
});

test("a Mermaid diagram in Markdown opens, is drawn and is checked", async ({ page }) => {
  await openDoor(page);
  const diagram = "stateDiagram-v2\n[*] --> Draft\nDraft --> Sent : user clicks send\nSent --> [*]";
  await chooseFile(page, "README.md", `# Letter\n\n~~~mermaid\n${diagram}\n~~~\n`);
  await expect(state(page, "Sent")).toBeVisible();
  await expectVerdicts(page, ["pass"]);
});
