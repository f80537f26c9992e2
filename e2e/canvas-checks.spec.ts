import { expect, test } from "@playwright/test";
import { expectVerdicts } from "./app.ts";
import {
  chart,
  chooseFor,
  DOOR,
  expectActive,
  open,
  pick,
  runCommand,
  selectState,
  state,
  transition,
} from "./canvas.ts";
import { player } from "./player.ts";

test("makes each kind of check by pointing", async ({ page }) => {
  await open(
    page,
    DOOR.replace("layout", "chart Spec {\n  state Any\n  Any -> Any: push\n  Any -> Any: pull\n}\nlayout"),
  );
  await chooseFor(state(page, "Locked"), "Can this be reached?");
  await selectState(page, "Shut");
  await state(page, "Open").click({ modifiers: ["Shift"] });
  await runCommand(page, "together");
  await expectVerdicts(page, ["fail", "pass"]);
  await chooseFor(page.locator("[data-variable=count]"), "This always holds");
  await expect(page.getByRole("textbox", { name: "Condition" })).toBeFocused();
  await page.keyboard.type("<= 3");
  await page.keyboard.press("Enter");
  await chooseFor(chart(page, "Door"), "Behaves as");
  await pick(page, "Spec");
  await chooseFor(transition(page, "Shut", "Open"), "At most once");
  await pick(page, "push");
  await expectVerdicts(page, ["fail", "pass", "pass", "pass", "fail"]);
  await chooseFor(transition(page, "Shut", "Open"), "Never before");
  await expect(page.getByRole("option")).toHaveText(["Never push before pull"]);
  await pick(page, "");
  await expectVerdicts(page, ["fail", "pass", "pass", "pass", "fail", "fail"]);
});

test("in a run, a click fires a transition, and the menu asks why and sets breakpoints", async ({ page }) => {
  await open(page, DOOR);
  await page.getByRole("button", { name: "Simulate" }).click();
  await expect(transition(page, "Shut", "Open")).toHaveAttribute("data-enabled");
  await transition(page, "Shut", "Open").click();
  await expectActive(page, ["Open"]);
  await chooseFor(state(page, "Shut"), "Toggle breakpoint");
  await expect(state(page, "Shut")).toHaveAttribute("data-breakpoint");
  await chooseFor(transition(page, "Shut", "Open"), "Why?");
  await expect(player(page)).toContainText("It fired in the last step");
});
