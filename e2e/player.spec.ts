import { expect, test } from "@playwright/test";
import { expectVerdicts, line, openApp, openText, selectCheck, shareLink, showTab } from "./app.ts";
import { control, events, expectStep, pane, player, playToEnd, scrubber, sentence, step, takeMove } from "./player.ts";

const DOOR = `
input knock
input push
input coin: 1..500
chart Door {
  var knocks: 0..3 = 0
  initial state Shut
  state Ajar
  state Open
  Shut -> Ajar: knock / knocks++; send ring
  Ajar -> Open: push
  Ajar -> Ajar: coin(value)
}
chart Bell {
  initial state Quiet
  state Rung
  Quiet -> Rung: ring
  Rung -> Quiet: ring
}
check "Stays shut": always !in(Door.Open)
check "Never stuck": deadlock free
check "Can ring": reachable in(Bell.Rung)`;

async function open(page, text) {
  await openApp(page);
  await openText(page, `countertrace 1\nproject "Test"\n${text}\n`);
}

async function openDoor(page) {
  await open(page, DOOR);
  await expectVerdicts(page, ["fail", "fail", "pass"]);
  await selectCheck(page, "Stays shut");
  await expectStep(page, 3, 3);
}

async function appendTo(page, text, addition) {
  await line(await showTab(page, "Source"), text).click();
  await page.keyboard.press("End");
  await page.keyboard.insertText(addition);
}

const undo = (page) => page.getByRole("button", { name: "Undo" }).click();

test("a failure opens at its last step, and is stepped by mouse and keys", async ({ page }) => {
  await openDoor(page);
  await expect(events(page)).toHaveText(["knock", "ring", "push"]);
  await expect(step(page, 2)).toHaveAccessibleName(/Door → Bell/);
  await expect(step(page, 3)).toHaveAccessibleName(/goes wrong/);
  for (const [key, index] of [
    ["ArrowLeft", 2],
    ["Home", 0],
    ["ArrowLeft", 0],
    ["ArrowRight", 1],
    ["End", 3],
  ]) {
    await page.keyboard.press(key);
    await expectStep(page, index, 3);
  }
  for (const [name, index] of [
    ["Previous step", 2],
    ["First step", 0],
    ["Last step", 3],
    ["Next step", 3],
  ]) {
    await control(page, name).click();
    await expectStep(page, index, 3);
  }
  await step(page, 1).click();
  const knocks = (await pane(page, "State")).getByRole("listitem").filter({ hasText: "knocks" });
  await expect(knocks).toHaveText("knocks 0 → 1");
  await page.keyboard.press("ArrowDown");
  await expect(knocks).toHaveText("knocks 1");

  const { x, y, width, height } = await scrubber(page).boundingBox();
  await page.mouse.move(x + width * 0.66, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.3, y, { steps: 3 });
  await page.mouse.up();
  await expectStep(page, 1, 3);
  await page.keyboard.press("ArrowRight");
  await expectStep(page, 2, 3);
  await playToEnd(page);
  await expectStep(page, 3, 3);

  await selectCheck(page, "Can ring");
  await expect(player(page).getByRole("img", { name: "Passes" })).toBeVisible();
  await expect(step(page, 2)).toHaveAccessibleName(/reaches the goal/);
  await selectCheck(page, "Never stuck");
  await expect(player(page).getByRole("listbox").getByText("waits for ring")).toBeInViewport();
  await control(page, "Close the player").click();
  await expect(player(page)).toBeHidden();
});

test("a tap of Space plays, but not Space that pans, types or presses a button", async ({ page }) => {
  await openDoor(page);
  const { x, y } = await page.getByRole("main").boundingBox();
  await page.mouse.move(x + 20, y + 200);
  await page.keyboard.down("Space");
  await page.mouse.down();
  await page.mouse.move(x + 60, y + 220);
  await page.mouse.up();
  await page.keyboard.up("Space");
  await expectStep(page, 3, 3);

  await page.keyboard.press("Space");
  await expectStep(page, 0, 3);
  await control(page, "Pause").click();
  await page.keyboard.press("Space");
  await expect(control(page, "Pause")).toBeVisible();
  await control(page, "First step").click();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  await expectStep(page, 1, 3);
  await expect(control(page, "Play")).toBeVisible();

  await appendTo(page, "state Open", "");
  await page.keyboard.press("Space");
  await expect(control(page, "Play")).toBeVisible();
});

test("the user leaves a counterexample, shares that run, and comes back", async ({ page, browser }) => {
  async function expectShared(labels, index) {
    const reader = await browser.newPage();
    await openApp(reader, await shareLink(page));
    await expectVerdicts(reader, ["fail", "fail", "pass"]);
    await expect(events(reader)).toHaveText(labels);
    await expectStep(reader, index, 3);
    await reader.close();
  }
  await page.setViewportSize({ width: 960, height: 720 });
  await openDoor(page);
  await step(page, 2).click();
  await (await pane(page, "Next moves")).getByRole("spinbutton").fill("437");
  await takeMove(page, "coin.437");
  await expect(events(page)).toHaveText(["knock", "ring", "coin.437"]);
  await page.keyboard.press("ArrowLeft");

  await expectShared(["knock", "ring", "coin.437"], 2);

  await control(page, "Restart").click();
  await expectStep(page, 0, 0);
  await control(page, "Back to the counterexample").click();
  await expect(events(page)).toHaveText(["knock", "ring", "push"]);
  await step(page, 1).click();
  await expectShared(["knock", "ring", "push"], 1);
});

test("the player follows a repair and its undo without moving", async ({ page }) => {
  await openDoor(page);
  const box = await player(page).boundingBox();
  await appendTo(page, "Ajar -> Open", " [knocks > 1]");
  await expect(sentence(page)).toContainText("This check now passes.");
  await expectStep(page, 2, 2);
  await expect(player(page).getByRole("alert")).toContainText("push");
  expect(await player(page).boundingBox()).toEqual(box);
  await undo(page);
  await expect(step(page, 3)).toHaveAccessibleName(/goes wrong/);
  await expectStep(page, 3, 3);
  await expect(player(page).getByRole("alert")).toBeHidden();
});

test("a run by hand outlives a mistake, an edit that cuts it short, and undo", async ({ page }) => {
  await open(page, DOOR);
  await page.getByRole("button", { name: "Simulate" }).click();
  await takeMove(page, "knock");
  await takeMove(page, "ring");
  await player(page).getByRole("spinbutton").fill("2");
  await takeMove(page, "coin.2");
  await appendTo(page, "coin(value)", " [value >");
  await expect(player(page).getByRole("alert")).toBeVisible();
  await expectStep(page, 3, 3);
  await page.keyboard.insertText(" 9]");
  await expectStep(page, 2, 2);
  while (await page.getByRole("button", { name: "Undo" }).isEnabled()) await undo(page);
  await expect(events(page)).toHaveText(["knock", "ring", "coin.2"]);
  await expectStep(page, 3, 3);
});

test("a chart that waits for nobody is offered an input, and then plays by itself", async ({ page }) => {
  await open(page, "chart Lamp {\n state Off\n state On\n Off -> On: press\n On -> Off: press\n}");
  await page.getByRole("button", { name: "Simulate" }).click();
  const moves = await pane(page, "Next moves");
  await expect(moves).toContainText("Nothing can happen.");
  await expect(moves).toContainText("Lamp waits for press");
  await moves.getByRole("button").first().click();
  await takeMove(page, "press");
  await control(page, "Play").click();
  await expect(step(page, 3)).toBeVisible();
});

test("a run can start another way, and ends where the model goes wrong", async ({ page }) => {
  const coin = "Toss -> Up: [heads] / send up\n Toss -> Down: [else]\n Down -> Down: flip / n++";
  await open(page, `input flip\nchart Coin {\n var n: 0..0 = 0\n state Toss\n state Up\n state Down\n ${coin}\n}`);
  await page.getByRole("button", { name: "Simulate" }).click();
  await (await pane(page, "Next moves")).getByRole("button", { name: "heads is false" }).click();
  await expect(step(page, 0)).toHaveAccessibleName(/heads is false/);
  await takeMove(page, "flip");
  await expect(sentence(page)).toContainText("Coin goes wrong");
});

test("a run of 10,000 steps draws only the rows in view", async ({ page }) => {
  const counter = "chart Counter {\n var n: 0..10000 = 0\n state On\n On -> On: tick [n < 10000] / n++\n}";
  await open(page, `input tick\n${counter}\ncheck "Small": always Counter.n < 10000`);
  await page.getByRole("button", { name: "Check all" }).click();
  await expectVerdicts(page, ["fail"]);
  await selectCheck(page, "Small");
  await expect(step(page, 10_000)).toBeInViewport();
  await step(page, 9999).hover();
  await page.mouse.wheel(0, -26 * 5000);
  await expect(step(page, 4997)).toBeInViewport();
  await step(page, 4997).click();
  await expect(await pane(page, "State")).toContainText("4996 → 4997");
  expect(await player(page).getByRole("option").count()).toBeLessThan(50);
  await page.keyboard.press("Home");
  await expect(step(page, 0)).toBeInViewport();
});
