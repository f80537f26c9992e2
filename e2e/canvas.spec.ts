import { expect, test } from "@playwright/test";
import { overlaps } from "../src/drawing/geometry.ts";
import { newProject, openApp, showModel } from "./app.ts";
import {
  addChart,
  addState,
  addVariable,
  boxOf,
  canvas,
  chart,
  chooseFor,
  connect,
  DOOR,
  drag,
  enter,
  expectActive,
  handleOf,
  hold,
  isWithin,
  open,
  reconnect,
  relabel,
  rename,
  selectState,
  spotOf,
  state,
  states,
  transition,
  undo,
} from "./canvas.ts";
import { takeMove } from "./player.ts";

test("draws two charts from nothing, one undo step for each gesture", async ({ page }) => {
  await openApp(page);
  await newProject(page);
  await expect(canvas(page)).toContainText("Double-click anywhere");
  await addState(page, "Idle", await spotOf(canvas(page), -200, -120));
  await rename(chart(page, "Chart"), "Web client");
  await addState(page, "Idle", await spotOf(state(page, "Idle"), 0, 130));
  await expect(state(page, "WebClient.Idle2")).toBeVisible();
  await connect(page, "Idle", "Idle2", "go / send ask");
  await connect(page, "Idle2", "Idle2", "wait");
  await addVariable(page, "WebClient", "tries = 0");
  await expect(chart(page, "WebClient")).toContainText("tries = 0");

  await addChart(page, "Server");
  await expect(chart(page, "Server")).toContainText("Double-click to add a state");
  await addState(page, "Ready", await spotOf(chart(page, "Server"), -40, 16));
  await drag(page, await handleOf(page, "Ready", "bottom"), await spotOf(state(page, "Ready"), 0, 140));
  await enter(page, "State name", "Busy");
  await enter(page, "Transition label", "ask");
  await expect(transition(page, "Ready", "Busy")).toHaveText("ask");
  expect(await isWithin(state(page, "Busy"), chart(page, "Server"))).toBe(true);

  await undo(page);
  await expect(states(page)).toHaveCount(3);
  await expect(page.locator("[data-transition]")).toHaveCount(2);
  await undo(page);
  await undo(page);
  await expect(page.locator("[data-chart]")).toHaveCount(1);
});

test("nests by dragging, and Escape cancels a drag", async ({ page }) => {
  await open(page, DOOR);
  const [shut, locked] = [state(page, "Shut"), state(page, "Locked")];
  const [before, there] = [await boxOf(shut), await spotOf(locked)];
  await hold(page, await spotOf(shut), there);
  await expect(locked).toHaveAttribute("data-target");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await boxOf(shut)).toEqual(before);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();

  await hold(page, await spotOf(shut), there);
  const held = await boxOf(shut);
  await page.mouse.up();
  expect(await boxOf(shut)).toEqual(held);
  expect(await isWithin(shut, locked)).toBe(true);
  await expect(transition(page, "Shut", "Open")).toBeVisible();

  const outside = await spotOf(shut, 0, 160);
  await drag(page, await spotOf(shut), outside);
  expect(await isWithin(shut, locked)).toBe(false);
  expect((await spotOf(shut)).y).toBe(outside.y);
  await undo(page);
  await undo(page);
  expect(await boxOf(shut)).toEqual(before);
});

test("edits, bends and reconnects a transition, and a rename follows into labels", async ({ page }) => {
  await open(page, DOOR);
  await rename(state(page, "Locked"), "Bolted");
  await expect(transition(page, "Open", "Shut")).toHaveText("pull [!in(Bolted)]");
  await reconnect(transition(page, "Open", "Shut"), "target", "Bolted");
  await reconnect(transition(page, "Open", "Bolted"), "source", "Shut");
  const label = transition(page, "Shut", "Bolted");
  await relabel(label, "pull [count >");
  await expect(label).toHaveText("pull [count >");

  const to = await spotOf(label, 0, 60);
  await drag(page, await spotOf(label), to);
  expect((await spotOf(label)).y).toBeCloseTo(to.y, -0.5);
  await page.keyboard.press("Enter");
  await page.keyboard.type("thrown away");
  await page.keyboard.press("Escape");
  await expect(label).toHaveText("pull [count >");
  await page.keyboard.press("Delete");
  await expect(label).toHaveCount(0);
});

test("makes regions, marks and actions from the menu and the bar", async ({ page }) => {
  await open(page, DOOR);
  await chooseFor(state(page, "Open"), "Final state");
  await expect(state(page, "Open")).toHaveAccessibleName("Open, final state");
  await chooseFor(state(page, "Shut"), "Entry action");
  await enter(page, "Entry action", "count = 0");
  await expect(state(page, "Shut")).toContainText("count = 0");
  await selectState(page, "Locked");
  await canvas(page).getByRole("button", { name: "Initial state" }).click();
  await expect(state(page, "Shut")).toHaveAccessibleName("Shut, state");

  await addState(page, "Inner", await spotOf(state(page, "Locked"), -29, 10));
  await chooseFor(state(page, "Locked"), "Add", "Add region");
  await enter(page, "State name", "Alarm");
  await addState(page, "Armed", await spotOf(state(page, "Alarm"), 0, 12));
  await expect(state(page, "Locked")).toHaveAccessibleName("Locked, initial parallel state");
  expect(await isWithin(state(page, "Inner"), state(page, "Region"))).toBe(true);
  expect(await isWithin(state(page, "Armed"), state(page, "Alarm"))).toBe(true);
});

test("selects by dragging, moves and deletes together, and pans", async ({ page }) => {
  await open(page, DOOR);
  const [shut, locked] = [state(page, "Shut"), state(page, "Locked")];
  await drag(page, await spotOf(locked, 0, 60), await spotOf(shut));
  const before = await spotOf(locked);
  await drag(page, await spotOf(shut), await spotOf(shut, 0, -48));
  await page.keyboard.press("ArrowRight");
  expect(await spotOf(locked)).toEqual({ x: before.x + 8, y: before.y - 48 });

  await page.keyboard.down("Space");
  await drag(page, await spotOf(shut), await spotOf(shut, 30, 0));
  await page.keyboard.up("Space");
  await page.mouse.wheel(0, 20);
  await expect.poll(() => spotOf(locked)).toEqual({ x: before.x + 38, y: before.y - 68 });
  await page.keyboard.press("Backspace");
  await expect(states(page)).toHaveText(["Open"]);
  await page.mouse.wheel(3000, 0);
  await expect(chart(page, "Door")).not.toBeInViewport();
  await showModel(page, "Door");
  await expect.poll(() => isWithin(chart(page, "Door"), canvas(page))).toBe(true);
});

test("lays out a chart that has no positions, with nothing to undo", async ({ page }) => {
  await open(page, DOOR.slice(0, DOOR.indexOf("layout")));
  await expect
    .poll(async () => (await boxOf(state(page, "Open"))).y - (await boxOf(state(page, "Shut"))).y)
    .toBeGreaterThan(60);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();
  const tidy = await boxOf(state(page, "Open"));
  await drag(page, await spotOf(state(page, "Open")), await spotOf(state(page, "Open"), 80, 80));
  await canvas(page).getByRole("button", { name: "Tidy layout" }).click();
  await expect.poll(() => boxOf(state(page, "Open"))).toEqual(tidy);
});

test("marks a mistake at its place, and offers a missing declaration", async ({ page }) => {
  await open(page, DOOR);
  const label = transition(page, "Shut", "Open");
  await relabel(label, "push / cuont += 1");
  await expect(label.locator("[data-mistake=error]")).toHaveText("cuont");
  await expect(canvas(page).getByRole("status")).toContainText("Did you mean count?");

  await relabel(label, "knock");
  await expect(label.locator("[data-mistake=warning]")).toBeVisible();
  await page.mouse.move(0, 0);
  await expect(canvas(page).getByRole("status")).toHaveCount(0);
  await page.keyboard.press("e");
  const card = await boxOf(canvas(page).getByRole("status"));
  const bar = await boxOf(canvas(page).getByRole("toolbar", { name: "Selection" }));
  const ends = [await boxOf(state(page, "Shut")), await boxOf(state(page, "Open"))];
  expect([...ends, bar].some((box) => overlaps(box, card)) || ends.some((box) => overlaps(box, bar))).toBe(false);
  await page.keyboard.press("Escape");
  await label.hover();
  await canvas(page).getByRole("button", { name: "Let the environment send knock" }).click();
  await expect(label.locator("[data-mistake]")).toHaveCount(0);
});

test("shows each step of a run, and pans to one that is out of view", async ({ page }) => {
  await open(page, DOOR.replace("Open at 0 160", "Open at 0 1600"));
  await page.getByRole("button", { name: "Simulate" }).click();
  await expectActive(page, ["Shut"]);
  await expect(state(page, "Open")).not.toBeInViewport();
  await takeMove(page, "push");
  await expectActive(page, ["Open"]);
  await expect(page.locator("[data-transition][data-fired]")).toHaveText(/^push/);
  await expect(page.locator("[data-variable=count][data-changed] b")).toHaveText("1");
  await expect(state(page, "Open")).toBeInViewport();
  await page.keyboard.press("ArrowLeft");
  await expectActive(page, ["Shut"]);
  await expect(page.locator("[data-fired], [data-changed]")).toHaveCount(0);
});

test("fits the pharmacist at full size, and dims the chart that takes no part", async ({ page }) => {
  await openApp(page);
  await expect(chart(page, "Patient")).toHaveAttribute("data-dimmed");
  await expect.poll(async () => (await boxOf(state(page, "Idle"))).height).toBe(32);
  expect(await isWithin(chart(page, "Pharmacist"), canvas(page))).toBe(true);
});
