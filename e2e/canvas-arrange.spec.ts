import { expect, test } from "@playwright/test";
import { newProject, openApp, savedText } from "./app.ts";
import {
  boxOf,
  canvas,
  chart,
  DOOR,
  hold,
  open,
  runCommand,
  selectState,
  spotOf,
  state,
  states,
  transition,
  undo,
} from "./canvas.ts";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("cuts in one tab and pastes in another, with all that the states need", async ({ page, context }) => {
  await open(page, DOOR);
  await selectState(page, "Shut");
  await state(page, "Open").click({ modifiers: ["Shift"] });
  await page.keyboard.press("ControlOrMeta+x");
  await expect(states(page)).toHaveText(["Locked"]);

  const other = await context.newPage();
  await openApp(other);
  await newProject(other);
  await canvas(other).click();
  await other.keyboard.press("ControlOrMeta+v");
  await expect(transition(other, "Shut", "Open")).toBeVisible();
  await other.keyboard.press("ControlOrMeta+d");
  await expect(state(other, "Door2.Open")).toBeVisible();
  await undo(other);
  await expect(states(other)).toHaveCount(2);
  expect(await savedText(other)).toMatch(/input push[\s\S]*var count: 0..3 = 0/);

  await other.evaluate(() => navigator.clipboard.writeText("stateDiagram-v2\n[*] --> Foreign"));
  await canvas(other).focus();
  await other.keyboard.press("ControlOrMeta+v");
  await expect(state(other, "Foreign")).toBeVisible();
});

test("a drag snaps, keeps to an axis, copies, and scrolls at the border", async ({ page }) => {
  await open(page, DOOR);
  const [locked, opened] = [state(page, "Locked"), state(page, "Open")];
  const [start, level] = [await spotOf(locked), (await spotOf(opened)).y];
  await hold(page, start, { x: start.x, y: level + 4.5 });
  await expect(page.locator(".canvas-guide")).toHaveCount(1);
  expect((await spotOf(locked)).y).toBe(level);

  await page.mouse.move(start.x - 20, start.y + 80);
  await page.keyboard.down("Shift");
  await expect.poll(() => spotOf(locked)).toEqual({ x: start.x, y: start.y + 80 });
  await page.keyboard.down("Alt");
  await page.mouse.up();
  for (const key of ["Alt", "Shift"]) await page.keyboard.up(key);
  expect([await spotOf(locked), await spotOf(state(page, "Locked2"))]).toEqual([
    start,
    { x: start.x + 4, y: start.y + 80 },
  ]);
  await undo(page);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();

  const [pane, frame] = [await boxOf(canvas(page)), await boxOf(chart(page, "Door"))];
  await hold(page, start, { x: start.x, y: pane.y + pane.height - 2 });
  await expect(state(page, "Shut")).not.toBeInViewport();
  await expect(locked).toBeInViewport();
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await boxOf(chart(page, "Door"))).toEqual(frame);
});

test("aligns and distributes", async ({ page }) => {
  await open(page, DOOR.replace("Locked at 280 0", "Locked at 280 400"));
  await page.keyboard.press("ControlOrMeta+a");
  await runCommand(page, "distribute vert");
  await canvas(page).focus();
  await canvas(page).getByRole("button", { name: "Align in a column" }).click();
  const [a, b, c] = await Promise.all(["Shut", "Open", "Locked"].map((name) => spotOf(state(page, name))));
  expect([b.x, c.x]).toEqual([a.x, a.x]);
  expect(b.y - a.y).toBe(c.y - b.y);
});
