import { expect, type Page, test } from "@playwright/test";
import {
  check,
  chooseFile,
  chooseFromMenu,
  DOOR,
  downloaded,
  expectSaved,
  expectVerdicts,
  newProject,
  openApp,
  openDoor,
  projectName,
  selectCheck,
  shareLink,
} from "./app.ts";

const notice = (page: Page) => page.locator(".notice[role=alert]");

async function rename(page: Page, name: string): Promise<void> {
  await projectName(page).getByRole("button").click();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

async function expectRecent(page: Page, names: string[]): Promise<void> {
  await chooseFromMenu(page, "Recent projects");
  await expect(page.getByRole("menu", { name: "Recent projects" }).locator(".row-name")).toHaveText(names);
  await page.keyboard.press("Escape");
}

test("a link opens on the same check and step, as a copy beside the reader's work", async ({ page, browser }) => {
  await openDoor(page);
  await selectCheck(page, "Never jams");
  await page.keyboard.press("ArrowLeft");
  const link = await shareLink(page);

  const reader = await browser.newPage();
  await openApp(reader, link);
  await expect(check(reader, "Never jams")).toHaveAttribute("data-selected", "true");
  await expect(reader.getByRole("slider", { name: "Step" })).toHaveValue("1");
  expect(new URL(reader.url()).hash).toBe("");
  await rename(reader, "Mine");
  await expectSaved(reader);
  await reader.reload();
  await expect(projectName(reader)).toHaveText("Mine");

  await reader.goto(link);
  await expect(projectName(reader)).toHaveText("Door");
  await expect(reader.getByRole("slider", { name: "Step" })).toHaveValue("1");
  await expectRecent(reader, ["Door", "Mine"]);
  await reader.close();
});

test("a damaged link or file is explained, and replaces nothing", async ({ page }) => {
  await openDoor(page);
  await page.goto((await shareLink(page)).slice(0, -20));
  await expect(notice(page)).toContainText("cut off or damaged");
  await page.getByRole("button", { name: "Dismiss" }).click();

  await chooseFile(page, "broken.ctrace", DOOR.replace("state Ajar", "stat Ajar"));
  await expect(notice(page)).toContainText(/broken.ctrace could not be opened.*Line 10, column 3.*stat Ajar/);
  await expect(projectName(page)).toHaveText("Door");
  await expectVerdicts(page, ["pass", "fail"]);
});

test("work outlives New, an example, a dropped file and a later visit", async ({ page, context }) => {
  await openDoor(page);
  await rename(page, "Front door");
  await newProject(page);
  await chooseFromMenu(page, "Examples", "Pharmacy, fixed");
  await expect(projectName(page)).not.toHaveText("Untitled");
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([`\uFEFF${text.replaceAll("\n", "\r\n")}`], "door.ctrace"));
    return transfer;
  }, DOOR);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(projectName(page)).toHaveText("Door");
  await expectSaved(page);
  await expectRecent(page, ["Door", "Front door"]);
  await chooseFromMenu(page, "Recent projects", "Front door");
  await expectSaved(page);
  await expectVerdicts(page, ["pass", "fail"]);
  await chooseFromMenu(page, "Recent projects", "Delete Door");
  await expectRecent(page, ["Front door"]);
  await page.getByRole("button", { name: "Bring it back" }).click();
  await expectRecent(page, ["Door", "Front door"]);

  const later = await context.newPage();
  await openApp(later);
  await expect(projectName(later)).toHaveText("Front door");
});

test("two tabs never overwrite each other", async ({ page, context }) => {
  await openDoor(page);
  await expectSaved(page);
  const other = await context.newPage();
  await openApp(other);
  await rename(other, "Theirs");
  await expectSaved(other);
  await rename(page, "Ours");
  await expect(notice(page)).toContainText("Another tab");
  await expectRecent(page, ["Ours (copy)", "Theirs"]);
  await other.reload();
  await expect(projectName(other)).toHaveText("Theirs");
});

test("a failed save is reported with a download, and the work is not left unasked", async ({ page }) => {
  await openDoor(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
  });
  await rename(page, "Precious");
  await expect(notice(page)).toContainText("could not be saved");
  expect(await downloaded(page, notice(page).getByRole("button", { name: "Download" }))).toContain("Precious");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await chooseFromMenu(page, "New project");
  await asked;
  await expect(projectName(page)).toHaveText("Precious");
});

test("a stored project that cannot be read is offered as a file, and never overwritten", async ({ page }) => {
  await openDoor(page);
  await expectSaved(page);
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        const opening = indexedDB.open("countertrace");
        opening.onsuccess = () => {
          const transaction = opening.result.transaction("projects", "readwrite");
          const store = transaction.objectStore("projects");
          const all = store.getAll();
          all.onsuccess = () => store.put({ ...all.result[0], text: "countertrace 99\n" });
          transaction.oncomplete = resolve;
        };
      }),
  );
  await page.reload();
  await expect(notice(page)).toContainText("needs a newer Countertrace");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await rename(page, "Fresh start");
  await expectSaved(page);
  await chooseFromMenu(page, "Recent projects", "Door");
  expect(await downloaded(page, page.getByRole("button", { name: "Download it" }))).toBe("countertrace 99\n");
});
