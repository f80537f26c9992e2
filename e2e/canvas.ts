import { expect, type Locator, type Page } from "@playwright/test";
import { startOn } from "./app.ts";

/** Gestures on the statechart canvas. Where two charts share a state's name, write it `Chart.State`. */

export interface Spot {
  x: number;
  y: number;
}

export const canvas = (page: Page): Locator => page.getByRole("region", { name: "Statecharts" });

export const chart = (page: Page, name: string): Locator => page.locator(`[data-chart="${name}"]`);

/** Menus and tabs have a `data-state` too. */
export const states = (page: Page): Locator => page.locator(".canvas-state");

export const state = (page: Page, name: string): Locator =>
  states(page).and(page.locator(`[data-state="${name}"], [data-path="${name}"]`));

/** The label of a transition; `text` tells apart those that join the same two states. */
export const transition = (page: Page, source: string, target: string, text?: string | RegExp): Locator =>
  page.locator(`[data-transition="${source} -> ${target}"]`).filter({ hasText: text });

/** Waits until exactly these states are lit, in one chart or in all. */
export async function expectActive(page: Page, names: string[], chartName?: string): Promise<void> {
  const lit = page.locator(`[data-active]${chartName ? `[data-path^="${chartName}."]` : "[data-path]"}`);
  const shown = () => lit.evaluateAll((all) => all.map((each) => each.getAttribute("data-state")).sort());
  await expect.poll(shown).toEqual(names.toSorted());
}

/** Where an element is, once the layout is done and the camera has come to rest. */
export async function boxOf(element: Locator): Promise<Spot & { width: number; height: number }> {
  await expect(canvas(element.page())).toHaveAttribute("aria-busy", "false");
  await (await element.elementHandle())!.waitForElementState("stable");
  return (await element.boundingBox())!;
}

/** The middle of an element, or a point at an offset from it. */
export async function spotOf(element: Locator, dx = 0, dy = 0): Promise<Spot> {
  const { x, y, width, height } = await boxOf(element);
  return { x: x + width / 2 + dx, y: y + height / 2 + dy };
}

const nameOf = (element: Locator): Locator => element.locator("[data-part=name]");

/** Presses at one point and moves to another, without letting go. */
export async function hold(page: Page, from: Spot, to: Spot): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
}

export async function drag(page: Page, from: Spot, to: Spot): Promise<void> {
  await hold(page, from, to);
  await page.mouse.up();
}

/** Types over the text of the field that has opened, and presses Enter. */
export async function enter(page: Page, field: string, text: string): Promise<void> {
  await expect(canvas(page).getByRole("textbox", { name: field })).toBeFocused();
  await (text ? page.keyboard.type(text) : page.keyboard.press("Delete"));
  await page.keyboard.press("Enter");
}

/** Clears the selection, so that its bar covers nothing. */
async function deselect(page: Page): Promise<void> {
  await page.mouse.move(0, 0);
  if (await page.locator(".canvas:focus-within [data-selected]").count()) await page.keyboard.press("Escape");
}

export async function selectState(page: Page, name: string): Promise<void> {
  await deselect(page);
  await nameOf(state(page, name)).click();
}

/** Double-clicks at a point of the page. Far from every chart, that starts a new one called `Chart`. */
export async function addState(page: Page, name: string, at: Spot): Promise<void> {
  await deselect(page);
  await page.mouse.dblclick(at.x, at.y);
  await enter(page, "State name", name);
}

/** Adds an empty chart from the toolbar. `spotOf(chart(page, name), 0, 16)` is then a good place for a state. */
export async function addChart(page: Page, name: string): Promise<void> {
  await canvas(page).getByRole("button", { name: "Add chart" }).click();
  await enter(page, "Chart name", name);
}

export async function rename(element: Locator, name: string): Promise<void> {
  await deselect(element.page());
  await nameOf(element).dblclick();
  await enter(element.page(), "name", name);
}

export async function addVariable(page: Page, chartName: string, text: string): Promise<void> {
  await deselect(page);
  await page.getByRole("button", { name: `Add a variable to ${chartName}`, exact: true }).click();
  await enter(page, "Variable", text);
}

export async function handleOf(page: Page, name: string, side = "right"): Promise<Spot> {
  await selectState(page, name);
  return spotOf(state(page, name).locator(`[data-handlepos=${side}]`));
}

/** Drags from a handle of one state to another, and types the label. */
export async function connect(page: Page, source: string, target: string, label: string): Promise<void> {
  await drag(page, await handleOf(page, source), await spotOf(nameOf(state(page, target))));
  await enter(page, "Transition label", label);
}

export async function relabel(label: Locator, text: string): Promise<void> {
  await deselect(label.page());
  await label.dblclick();
  await enter(label.page(), "Transition label", text);
}

/** Selects a transition by its label, and drags one of its ends to a state. */
export async function reconnect(label: Locator, end: "source" | "target", to: string): Promise<void> {
  const page = label.page();
  await deselect(page);
  await label.click();
  await drag(page, await spotOf(canvas(page).locator(`[data-part=${end}]`)), await spotOf(nameOf(state(page, to))));
}

/** Right-clicks a chart, a state or a transition's label, and picks an item such as "Delete", or "Add", "Add region". */
export async function chooseFor(element: Locator, ...path: string[]): Promise<void> {
  await deselect(element.page());
  await ((await nameOf(element).count()) ? nameOf(element) : element).click({ button: "right" });
  for (const name of path) await element.page().getByRole("menuitem", { name }).first().click();
}

/** Types into the list that has opened, and takes its first choice. */
export async function pick(page: Page, typed: string): Promise<void> {
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  const dialog = await page.getByRole("dialog").elementHandle();
  await page.getByRole("dialog").getByRole("combobox").fill(typed);
  await page.keyboard.press("Enter");
  await dialog!.waitForElementState("hidden");
}

export async function runCommand(page: Page, typed: string): Promise<void> {
  await page.keyboard.press("ControlOrMeta+k");
  await pick(page, typed);
}

export const undo = (page: Page): Promise<void> => page.keyboard.press("ControlOrMeta+z");

export async function isWithin(inner: Locator, outer: Locator): Promise<boolean> {
  const [a, b] = [await boxOf(inner), await boxOf(outer)];
  return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width + 1 && a.y + a.height <= b.y + b.height + 1;
}

export async function open(page: Page, text: string): Promise<void> {
  await startOn(page, text);
  await expect(states(page).first()).toBeVisible();
}

export const DOOR = `countertrace 1
project Door
input push
input pull
chart Door {
  var count: 0..3 = 0
  initial state Shut
  state Open
  state Locked
  Shut -> Open: push [count < 3] / count += 1
  Open -> Shut: pull [!in(Locked)]
}
layout {
  Door at 0 0
  Door.Shut at 0 0
  Door.Open at 0 160
  Door.Locked at 280 0
}
`;
