import { expect, test } from "@playwright/test";
import { savedText } from "./app.ts";
import { canvas, chooseFor, DOOR, enter, open, pick, state, transition } from "./canvas.ts";

test("completes and checks a label as it is typed, without touching the project", async ({ page }) => {
  await open(page, DOOR);
  await transition(page, "Open", "Shut").dblclick();
  const field = canvas(page).getByRole("textbox");
  await page.keyboard.type("pu");
  await expect(page.getByRole("option")).toHaveText([/push/, /pull/]);
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  for (const begun of [" [!in(L", ")] / co"]) {
    await page.keyboard.type(begun);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.type(" = true");
  await expect(field).toHaveValue("pull [!in(Locked)] / count = true");
  await expect(field).toHaveAccessibleDescription(/count/);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();

  for (let letter = 0; letter < 4; letter++) await page.keyboard.press("Backspace");
  await page.keyboard.type("0");
  await expect(field).toHaveAttribute("aria-invalid", "false");
  await page.keyboard.type("; se");
  await page.keyboard.press("Escape");
  await expect(field).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(transition(page, "Open", "Shut")).toHaveText("pull [!in(Locked)]");
});

test("a variable and an event are renamed wherever they are used", async ({ page }) => {
  await open(page, `${DOOR}check: always Door.count < 3\ncheck: once push\n`);
  await page.locator("[data-variable=count]").dblclick();
  await enter(page, "Variable", "visits: 0..3 = 0");
  await chooseFor(transition(page, "Shut", "Open"), "Rename event");
  await pick(page, "shove");
  await expect(transition(page, "Shut", "Open")).toContainText("shove [visits < 3]");
  expect(await savedText(page)).not.toMatch(/\b(push|count)\b/);
});

test("makes pseudo-states and notes, and settles what an import left open", async ({ page }) => {
  await open(page, DOOR.replace("chart Door {", "chart Door {\n  informal\n  omitted: <invoke> in Open"));
  await chooseFor(state(page, "Locked"), "Turn into", "Turn into a choice");
  const title = page.locator("[data-chart] [data-part=name]");
  for (const path of [["Add", "Add deep history"], ["Statemate semantics"], ["Labels may be prose"]])
    await chooseFor(page.locator("[data-chart]"), ...path);
  await page.locator("[data-part=omissions]").click();
  await pick(page, "invoke");
  await title.click();
  await page.keyboard.press("n");
  await page.keyboard.type("Two");
  await page.keyboard.press("Shift+Enter");
  await enter(page, "Note", "lines");
  await expect(canvas(page).getByRole("note")).toHaveText("Two\nlines");
  const text = await savedText(page);
  for (const line of ["choice Locked", "unnamed deep history", "semantics statemate", "assumed harmless"])
    expect(text).toContain(line);
  expect(text).not.toContain("informal");
});
