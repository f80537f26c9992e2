import { expect, type Page, test } from "@playwright/test";
import { check, DOOR, expectVerdicts, openDoor, savedText, selectCheck, sidebar, startOn } from "./app.ts";
import { relabel, transition } from "./canvas.ts";

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

test("checks are made by picking, and a form that is left or cancelled leaves nothing", async ({ page }) => {
  await startOn(page, `${DOOR}\ncspm Rules\n  | LIMIT = 3\n  | NOTHING = STOP\n`);
  const form = page.getByRole("dialog", { name: "Check" });
  const start = async (kind: string) => {
    await press(page, "Add a check");
    await form.getByLabel("Check that").selectOption(kind);
  };
  await start("refinement");
  await expect(form.locator(".form-chips")).toHaveText("NOTHING");
  await expect(form.locator(".form-mistake")).toBeHidden();
  await press(page, "NOTHING");
  await expectVerdicts(page, ["pass", "fail", "fail"]);
  await page.keyboard.press("Escape");
  await expectVerdicts(page, ["pass", "fail"]);
  await start("once");
  await page.locator(".top-bar").click();
  await expectVerdicts(page, ["pass", "fail"]);
  await expect(page.getByRole("button", { name: "Undo" })).toBeDisabled();

  await start("precedence");
  await form.getByRole("button", { name: "lock" }).first().click();
  await form.getByRole("button", { name: "push" }).last().click();
  await press(page, "Done");
  await start("once");
  await press(page, "push");
  await press(page, "Done");
  await start("reachable");
  await form.getByRole("textbox", { name: "Condition" }).pressSequentially("jam");
  await press(page, "in(Door.Jammed)");
  await page.keyboard.press("Enter");
  await expectVerdicts(page, ["pass", "fail", "pass", "fail", "pass"]);
  await expect(page.locator('.check[data-selected="true"]')).toContainText("Assumes that the environment may send");
  await press(page, "Undo");
  await expectVerdicts(page, ["pass", "fail", "pass", "fail"]);
});

const JOBS = `countertrace 1
input go: 0..3
chart Client {
  var param id: 0..3 = 0
  initial state Ready
  final Sent
  Ready -> Sent: go(n) / send job(n)
}
chart Server {
  var last: 0..3 = 0
  initial state Waiting
  final Served
  Waiting -> Served: job(n) / last = n
}
check "Ends": deadlock free
check "Never three": always Server.last != 3
`;

test("faults, inputs, crashes and instances are set by pointing", async ({ page }) => {
  await startOn(page, JOBS);
  await expectVerdicts(page, ["pass", "fail"]);
  await press(page, "Messages");
  const open = (name: string) => sidebar(page, "Messages").getByRole("listitem", { name, exact: true }).click();
  await open("go");
  await page.getByLabel("But only when").pressSequentially("value != 3");
  await press(page, "Done");
  await expectVerdicts(page, ["pass", "pass"]);
  await open("job");
  await page.getByRole("checkbox", { name: "It may be lost" }).check();
  await page.getByLabel("Delay").fill("0..2s");
  await expectVerdicts(page, ["fail", "pass"]);
  await press(page, "Done");

  await press(page, "Systems");
  await sidebar(page, "Systems").getByRole("listitem", { name: "Crashes" }).click();
  await page.getByRole("checkbox", { name: "Server may crash" }).check();
  await page.getByLabel("Server may crash: times").fill("");
  await page.getByRole("checkbox", { name: "Keeps last" }).check();
  await press(page, "Done");
  await press(page, "Add a system");
  await press(page, "Client(1)");
  await press(page, "Done");
  const text = await savedText(page);
  for (const line of [
    "input go: 0..3 when value != 3",
    "channel job loses 1 delay 0..2s",
    "crash Server\n",
    "durable last",
    "run Client, Server, Client(1)",
  ])
    expect(text).toContain(line);
  await expectVerdicts(page, ["fail", "pass"]);
});

test("an unknown offers what would settle it", async ({ page }) => {
  await startOn(
    page,
    `countertrace 1
input tick
chart Clock {
  omitted: a script
  var count = 0
  initial state Running
  Running -> Running: tick / count++
}
check "Runs": deadlock free
`,
  );
  await selectCheck(page, "Runs");
  await press(page, "Assume harmless");
  await expect(check(page, "Runs")).toContainText("Clock.count keeps growing");
  await press(page, "Declare a bound");
  await page.keyboard.press("Enter");
  await expectVerdicts(page, ["fail"]);
  await expect(check(page, "Runs")).toContainText("0..9");
});

test("what running the design shows is listed among the problems", async ({ page }) => {
  await openDoor(page);
  await relabel(transition(page, "Ajar", "Jammed"), "pull");
  await page.getByRole("button", { name: /\d problem/ }).click();
  await expect(sidebar(page, /problem/)).toContainText("This never fires");
  await press(page, "Undo");
  await expect(sidebar(page, /problem/)).toBeHidden();
});
