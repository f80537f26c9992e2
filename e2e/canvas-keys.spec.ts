import { expect, test } from "@playwright/test";
import { newProject, openApp, savedText } from "./app.ts";
import {
  boxOf,
  canvas,
  DOOR,
  enter,
  isWithin,
  open,
  pick,
  runCommand,
  selectState,
  spotOf,
  state,
  states,
  transition,
  undo,
} from "./canvas.ts";

test("draws, walks and rearranges a chart by keyboard", async ({ page }) => {
  await openApp(page);
  await newProject(page);
  await canvas(page).focus();
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("s");
  await enter(page, "State name", "Idle");
  await press("ControlOrMeta+ArrowRight");
  await enter(page, "State name", "Busy");
  await enter(page, "Transition label", "go [ready]");
  expect((await spotOf(state(page, "Busy"))).y).toBe((await spotOf(state(page, "Idle"))).y);

  await press("Alt+ArrowLeft");
  await expect(state(page, "Idle")).toBeFocused();
  await press("t");
  await pick(page, "idl");
  await enter(page, "Transition label", "go");
  await press("]");
  expect(await savedText(page)).toMatch(/Idle -> Idle: go\n.*Idle -> Busy/);

  await canvas(page).focus();
  await runCommand(page, "internal");
  await expect(state(page, "Idle")).toContainText("go");
  await press("o");
  await expect(transition(page, "Idle", "Busy")).toBeFocused();
  await press("ControlOrMeta+a", "ControlOrMeta+g");
  await enter(page, "State name", "On");
  expect(await isWithin(state(page, "Busy"), state(page, "On"))).toBe(true);
  await press("i", "Shift+Enter", "x");
  await expect(states(page)).toHaveCount(1);
  await press("Shift+F10");
  await expect(page.getByRole("menuitem", { name: "Unfold" })).toBeVisible();
  await press("Escape");
  await expect(state(page, "On")).toHaveAttribute("data-selected");

  await state(page, "On").locator("[data-part=fold]").click();
  await expect(states(page)).toHaveCount(3);
  await undo(page);
  await press("ControlOrMeta+f");
  await pick(page, "busy");
  await expect(state(page, "Busy")).toHaveAttribute("data-selected");
  for (let step = 0; step < 3; step++) await undo(page);
  await expect(states(page)).toHaveCount(2);
});

test("finds events, zooms, maps, and lists its keys", async ({ page }) => {
  await open(page, DOOR.replace("Locked at 280 0", "Locked at 2400 0"));
  await page.keyboard.press("ControlOrMeta+f");
  await pick(page, "PULL");
  await expect(transition(page, "Open", "Shut")).toHaveAttribute("data-selected");
  await page.keyboard.press("Shift+Digit2");
  await expect.poll(async () => (await boxOf(state(page, "Open"))).height).toBe(32);
  await expect(state(page, "Locked")).not.toBeInViewport();

  const map = canvas(page).getByRole("img", { name: "Minimap" });
  await expect(map).toHaveCount(0);
  await page.keyboard.press("m");
  await map.click({ position: { x: 168, y: 60 } });
  await expect(state(page, "Locked")).toBeInViewport();
  await page.keyboard.press("Shift+Digit1");
  await expect(state(page, "Shut")).toBeInViewport();

  await selectState(page, "Shut");
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Wrap in a state");
  await page.keyboard.press("Escape");
  await expect(state(page, "Shut")).toHaveAttribute("data-selected");
});
