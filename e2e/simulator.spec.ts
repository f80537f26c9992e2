import { expect, type Page, test } from "@playwright/test";
import { check, expectVerdicts, KIOSK, openApp, openDoor, openText, selectCheck, startOn } from "./app.ts";
import { chooseFor, expectActive, state, transition } from "./canvas.ts";
import { control, expectStep, pane, player, sentence, step, takeMove } from "./player.ts";

async function simulate(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Simulate" }).click();
  await expect(player(page).locator('[aria-busy="false"]')).toBeVisible();
}

test("a payload is sent from a form, a message is lost, and a timer is fired", async ({ page }) => {
  await startOn(page, KIOSK);
  await simulate(page);
  const form = (await pane(page, "Next moves")).getByRole("group", { name: "Send coin" });
  await form.getByRole("spinbutton").fill("51");
  await expect(form).toContainText("Nothing takes coin");
  await form.getByRole("spinbutton").fill("42");
  await form.getByRole("button").click();
  await expect(step(page, 1)).toContainText(/coin\.42\.true.*took 42/);
  await takeMove(page, "order");
  await takeMove(page, "order is lost");
  await expect(step(page, 3).locator(".player-sign.mishap")).toBeVisible();
  await expect(await pane(page, "State")).toContainText("after 5s 5s left");
  await control(page, "Fire after 5s").click();
  await expectStep(page, 5, 5);
  await expect(step(page, 4)).toContainText("5s pass");
  await expectActive(page, ["Idle"], "Till");

  // Back before the wait, a click on the timer's transition does the same.
  await control(page, "Previous step").click();
  await control(page, "Previous step").click();
  await expect(transition(page, "Paid", "Idle")).toHaveAttribute("data-enabled");
  await transition(page, "Paid", "Idle").click();
  await expectStep(page, 5, 5);
  await expect(transition(page, "Idle", "Paid")).toHaveAttribute("data-enabled");
  await transition(page, "Idle", "Paid").click();
  await expect(player(page)).toContainText("It can fire in several ways");
  await expect(player(page).getByRole("button", { name: /crashes/ })).toBeHidden();
});

test("a transition says why it did not fire, step by step, and a reload keeps the run", async ({ page }) => {
  await openDoor(page);
  await selectCheck(page, "Never stuck");
  await simulate(page);
  await chooseFor(transition(page, "Ajar", "Jammed"), "Why?");
  const why = player(page).getByRole("region", { name: "Why" });
  await expect(why).toContainText("Door is in Closed, not in Ajar");
  await transition(page, "Closed", "Ajar").click();
  await expect(why).toContainText("It can fire next, on lock");
  await takeMove(page, "lock");
  await expect(why).toContainText("It fired in the last step");

  await control(page, "Previous step").click();
  await page.reload();
  await expectStep(page, 1, 2);
  await expect(check(page, "Never stuck")).toHaveAttribute("data-selected", "true");
});

test("Play stops at a breakpoint, along a run and beyond it", async ({ page }) => {
  await openDoor(page);
  await selectCheck(page, "Never jams");
  await chooseFor(state(page, "Ajar"), "Toggle breakpoint");
  await control(page, "Play").click();
  await expect(control(page, "Pause")).toBeVisible();
  await expect(control(page, "Play")).toBeVisible();
  await expectStep(page, 1, 2);

  await simulate(page);
  await control(page, "Play").click();
  await expect(sentence(page)).toContainText("At the breakpoint on Ajar");
  await expect(control(page, "Play")).toBeVisible();
  await expectStep(page, 1, 1);
});

test("a chart whose events nothing sends gets going with one click", async ({ page }) => {
  await openApp(page);
  await openText(
    page,
    "countertrace 1\nchart Lamp {\n state Off\n state On\n Off -> On: press\n On -> Off: release\n}\ncheck: deadlock free",
  );
  await expectVerdicts(page, ["fail"]);
  await page.getByRole("button", { name: "Simulate" }).click();
  await page.getByRole("button", { name: "Let the environment send all 2" }).click();
  await expectVerdicts(page, ["pass"]);
  await takeMove(page, "press");
  await expectActive(page, ["On"]);
});
