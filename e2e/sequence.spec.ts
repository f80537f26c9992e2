import { expect, test } from "@playwright/test";
import { openApp, openText, showModel, sidebar } from "./app.ts";

const SHOP = `
  lifeline Client
  lifeline Shop
  Client -> Shop: order
  Shop -> Client: confirm
  Shop -> Client: ship`;

async function openScenario(page, body, more = "") {
  await openApp(page);
  await openText(page, `countertrace 1\nproject "Orders"\n${more}\nscenario Order {${body}\n}\n`);
  await showModel(page, "Order");
}

const diagram = (page) => page.getByRole("region", { name: "Sequence diagram" });
const button = (page, name) => diagram(page).getByRole("button", { name });
const expectMessages = (page, labels) => expect(button(page, /^Message /)).toHaveText(labels);
const undo = (page) => page.keyboard.press("ControlOrMeta+z");

async function type(page, field, text) {
  await expect(diagram(page).getByRole("textbox", { name: field })).toBeFocused();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Holds a drag from one lifeline to another, which starts just below an element. */
async function dragBelow(page, element, from, to) {
  const middle = async (name) => {
    const { x, width } = await button(page, `Lifeline ${name}`).boundingBox();
    return x + width / 2;
  };
  const { y, height } = await button(page, element).boundingBox();
  await page.mouse.move(await middle(from), y + height + 8);
  await page.mouse.down();
  await page.mouse.move(await middle(to), y + height + 28, { steps: 4 });
}

async function draw(page, element, from, to, label) {
  await dragBelow(page, element, from, to);
  await page.mouse.up();
  await type(page, "Message label", label);
}

test("a scenario is drawn from nothing, one undo step for each element", async ({ page }) => {
  await openScenario(page, "");
  await button(page, "Add the first lifeline").click();
  await type(page, "Lifeline name", "Client");
  await button(page, "Add lifeline").click();
  await type(page, "Lifeline name", "Shop");
  await draw(page, "Lifeline Client", "Client", "Shop", "order");
  await draw(page, "Message order", "Shop", "Client", "ship");
  await draw(page, "Message order", "Shop", "Shop", "pack");
  await expectMessages(page, ["order", "pack", "ship"]);
  await expect(button(page, "Message pack from Shop to Shop")).toBeVisible();
  await expect(button(page, "Message ship from Shop to Client")).toBeVisible();

  await dragBelow(page, "Message ship", "Client", "Shop");
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await undo(page);
  await expectMessages(page, ["order", "ship"]);
  for (let steps = 0; steps < 3; steps++) await undo(page);
  await expect(button(page, /^Lifeline /)).toHaveText(["Client"]);
});

test("messages are wrapped in an alt, which is filled, edited and deleted", async ({ page }) => {
  await openScenario(page, SHOP);
  await button(page, "Message confirm").click();
  await button(page, "Message ship").click({ modifiers: ["Shift"] });
  await button(page, "Wrap in alt").click();
  await type(page, "Guard", "inStock");
  await draw(page, "Operand [else]", "Shop", "Client", "refuse");
  await button(page, "Add operand").click();
  await type(page, "Guard", "[dueSoon]");
  await expect(button(page, /^Operand /)).toHaveText(["[inStock]", "[dueSoon]", "[else]"]);

  await button(page, "Message ship").dblclick();
  await type(page, "Message label", "deliver");
  await expect(button(page, "Message deliver")).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.type("dropped");
  await page.keyboard.press("Escape");
  await expectMessages(page, ["order", "confirm", "deliver", "refuse"]);

  await button(page, "Operand [else]").click();
  await page.keyboard.press("Delete");
  await expectMessages(page, ["order", "confirm", "deliver"]);
  await button(page, "Fragment alt").click();
  await button(page, "Delete").click();
  await expectMessages(page, ["order"]);
  await undo(page);
  await button(page, "Lifeline Shop").click();
  await page.keyboard.press("Backspace");
  await expectMessages(page, []);
});

test("lifeline names stay in view, and a new message is brought into view", async ({ page }) => {
  await openScenario(page, SHOP + "\n  Client -> Shop: again".repeat(40));
  await page.keyboard.press("m");
  await type(page, "Message label", "last");
  await expect(button(page, "Message last")).toBeInViewport({ ratio: 1 });
  await expect(button(page, "Message order")).not.toBeInViewport();
  await expect(button(page, "Lifeline Shop")).toBeInViewport({ ratio: 1 });
});

test("making charts asks before it replaces one", async ({ page }) => {
  await openScenario(page, SHOP, "chart Shop {\n  state Drawn\n}");
  const models = sidebar(page, "Models").getByRole("listitem");
  const makeCharts = async (answer) => {
    await showModel(page, "Order");
    await button(page, "Make charts").click();
    await page.getByRole("dialog", { name: "Replace charts?" }).getByRole("button", { name: answer }).click();
  };
  await makeCharts("Cancel");
  await expect(models).toHaveText(["Shop", "Order"]);
  await makeCharts("Keep both");
  await expect(models).toHaveText(["Shop", "Client", "Shop2", "Order"]);
  await undo(page);
  await makeCharts("Replace");
  await expect(models).toHaveText(["Shop", "Client", "Order"]);
  await expect(page.getByRole("main").getByText("AwaitingOrder")).toBeInViewport();
  await expect(page.getByRole("main").getByText("Drawn")).toBeHidden();
  await undo(page);
  await expect(page.getByRole("main").getByText("Drawn")).toBeAttached();
});
