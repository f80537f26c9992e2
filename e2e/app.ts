import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page } from "@playwright/test";
import { parseProject } from "../src/model/file/parse.ts";
import { encodeLink } from "../src/model/link.ts";

export const sidebar = (page: Page, section: string | RegExp): Locator => page.getByRole("region", { name: section });

const checks = (page: Page): Locator => sidebar(page, "Checks").locator(".check");

export const check = (page: Page, name: string | RegExp): Locator =>
  sidebar(page, "Checks").getByRole("listitem", { name });

export const projectName = (page: Page): Locator => page.getByRole("heading", { level: 1 });

/** Waits until the checks, in order, show these: pass, vacuous, fail, unknown, stale, running or waiting. */
export async function expectVerdicts(page: Page, verdicts: string[]): Promise<void> {
  const shown = () => checks(page).evaluateAll((rows) => rows.map((row) => row.getAttribute("data-status")));
  await expect.poll(shown).toEqual(verdicts);
}

/** Selects a check, which opens the player if it has a trace. */
export const selectCheck = (page: Page, name: string | RegExp): Promise<void> =>
  check(page, name).getByRole("button").first().click();

export const showModel = (page: Page, name: string): Promise<void> =>
  sidebar(page, "Models").getByRole("listitem", { name, exact: true }).getByRole("button").first().click();

export async function openApp(page: Page, address = "/"): Promise<void> {
  await page.goto(address);
  await expect(projectName(page)).toBeVisible();
}

/** Follows a path through the project menu, such as "Examples", "Pharmacy, fixed". */
export async function chooseFromMenu(page: Page, ...path: (string | RegExp)[]): Promise<void> {
  await page.getByRole("button", { name: "Project menu" }).click();
  for (const name of path)
    await page.getByRole("menuitem", { name }).or(page.getByRole("menuitemradio", { name })).first().click();
}

export async function newProject(page: Page): Promise<void> {
  await chooseFromMenu(page, "New project");
  await expect(projectName(page)).toHaveText("Untitled");
}

/** Picks a file with this text in the file dialog. It need not be a good one. */
export async function chooseFile(page: Page, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), chooseFromMenu(page, "Open file")]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Opens a project from its `.ctrace` text, and waits until it is on screen. */
export async function openText(page: Page, text: string): Promise<void> {
  const before = await page.getByRole("complementary").elementHandle();
  await chooseFile(page, "project.ctrace", text);
  await before!.waitForElementState("hidden");
}

export const expectSaved = (page: Page): Promise<void> =>
  expect(page.getByRole("status", { name: "Saved state" })).toHaveText("Saved in this browser");

/** Shows a tab of the text pane, and gives its editor. */
export async function showTab(page: Page, name: "Source" | "kiltera" | "CSPm"): Promise<Locator> {
  await page.getByRole("tab", { name }).click();
  const editor = page.getByRole("tabpanel", { name }).locator(".code-editor");
  await expect(editor.locator(".view-line").first()).toBeVisible();
  return editor;
}

/** A line that an editor has on screen. A wrapped line counts as several. */
export const line = (editor: Locator, text: string | RegExp): Locator =>
  editor.locator(".view-line").filter({ hasText: text }).first();

/** The text on screen that is marked as the selection, or as the player's step. */
export const markedText = (editor: Locator, mark: "selected" | "active"): Promise<string> =>
  editor.evaluate((root, className) => {
    const top = (element: Element) => Math.round(element.getBoundingClientRect().top);
    const marked = new Set([...root.querySelectorAll(`.view-overlays .${className}`)].map(top));
    const lines = [...root.querySelectorAll(".view-line")].filter((each) => marked.has(top(each)));
    return lines
      .sort((a, b) => top(a) - top(b))
      .map((each) => each.textContent)
      .join(" ")
      .replace(/\s+/g, " ")
      .trim();
  }, `code-${mark}`);

/** The text of the file that a click on `button` downloads. */
export async function downloaded(page: Page, button: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return readFile(await download.path(), "utf8");
}

/** The link that Share offers for what is on screen. */
export async function shareLink(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** A small project whose first check passes and whose second fails after `push, lock`. */
export const DOOR = `countertrace 1
project Door

input push
input lock
input pull

chart Door {
  initial state Closed
  state Ajar
  state Jammed
  Closed -> Ajar: push
  Ajar -> Closed: pull
  Ajar -> Jammed: lock
  Jammed -> Closed: pull
}

check "Never stuck": deadlock free
check "Never jams": always !in(Door.Jammed)

layout {
  Door at 0 0
  Door.Closed at 40 40
  Door.Ajar at 240 40
  Door.Jammed at 140 180
}
`;

/** Starts the app on a project's text. A link is the quickest way, since no example loads first. */
export const startOn = (page: Page, text: string): Promise<void> =>
  openApp(page, `/#${encodeLink(parseProject(text).project!, {})}`);

export async function openDoor(page: Page): Promise<void> {
  await startOn(page, DOOR);
  await expectVerdicts(page, ["pass", "fail"]);
}

/** The project's text, as Download gives it. */
export async function savedText(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("ControlOrMeta+s")]);
  return readFile(await download.path(), "utf8");
}

/** A chart with payloads, a timer and a log, whose orders go through a queue that may lose one. */
export const KIOSK = `countertrace 1
project Kiosk

input coin: (1..50, bool)
channel order queue 1 loses 1
crash Kitchen 1

chart Till {
  var paid: 0..50 = 0
  initial state Idle
  state Paid
  Idle -> Paid: coin(amount, real) [real] / paid = amount; log("took", amount); send order
  Paid -> Idle: after 5s / paid = 0
}

chart Kitchen {
  initial state Quiet
  state Cooking
  Quiet -> Cooking: order
  Cooking -> Quiet: after 2s
}

check: deadlock free

layout {
  Till at 0 0
  Till.Idle at 120 80
  Till.Paid at 120 220
  Kitchen at 520 0
  Kitchen.Quiet at 40 80
  Kitchen.Cooking at 40 220
}
`;
