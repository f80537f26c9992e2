import { readFileSync } from "node:fs";
import { produce } from "immer";
import { describe, expect, test } from "vitest";
import { analyse } from "../../src/checks/analysis.ts";
import { translate } from "../../src/checks/translate.ts";
import { renameChart, setVariable } from "../../src/model/edits/charts.ts";
import { modelsWithWord, renameEvent, usesOfEvents } from "../../src/model/edits/events.ts";
import { textsOf } from "../../src/model/edits/references.ts";
import { renameState } from "../../src/model/edits/states.ts";
import { parseProject } from "../../src/model/file/parse.ts";
import type { Project } from "../../src/model/project.ts";
import { idOf, projectOf } from "./projects.ts";

/** The texts that an edit changes, as they become. */
function changedBy(project: Project, recipe: (draft: Project) => unknown) {
  const before = textsOf(project);
  return textsOf(produce(project, (draft) => void recipe(draft)))
    .map(({ text }) => text)
    .filter((text, index) => text !== before[index].text);
}

describe("states and charts", () => {
  const project = projectOf(`
crash Door 1
chart Door {
  state Open {
    entry / if (in( Open )) { send say("in(Open) Door.x") }
  }
  state Opening
  Open -> Opening: go [in(Open) && !in(Opening) && min(Open) > 0]
  Opening -> Open: done.state.Open, done.state.Opening [In('Open')]
}
chart Lamp {
  state Open
  Open -> Open: done.state.Open [in(Open) || in(Door.Open)]
}
system Both {
  run Door(2), BackDoor, Cheat(1, Door), Lamp
}
check: always in(Door.Open) || Door.x > BackDoor.x || Lamp.Door.x || in(Lamp.Open)
check on Door: behaves as Door`);
  const [open, door] = [idOf(project, "Open"), idOf(project, "Door")];

  test("a state changes its own uses and nothing that only looks like one", () => {
    expect(changedBy(project, (draft) => renameState(draft, open, "Wide open"))).toEqual([
      'go [in("Wide open") && !in(Opening) && min(Open) > 0]',
      '"done.state.Wide open", done.state.Opening [In("Wide open")]',
      'if (in( "Wide open" )) { send say("in(Open) Door.x") }',
      'done.state.Open [in(Open) || in(Door."Wide open")]',
      'in(Door."Wide open") || Door.x > BackDoor.x || Lamp.Door.x || in(Lamp.Open)',
    ]);
  });

  test("there and back changes only the kind of quotation mark", () => {
    const changed = changedBy(project, (draft) => {
      for (const name of ['Say "hi"', "Open"]) renameState(draft, open, name);
    });
    expect(changed).toEqual(['done.state.Open, done.state.Opening [In("Open")]']);
  });

  test("a chart gets a free identifier, wherever it is named", () => {
    expect(changedBy(project, (draft) => renameChart(draft, door, " Lamp "))).toEqual([
      "done.state.Open [in(Open) || in(Lamp2.Open)]",
      "crash Lamp2 1",
      "Lamp2(2), BackDoor, Cheat(1, Door), Lamp",
      "in(Lamp2.Open) || Lamp2.x > BackDoor.x || Lamp.Door.x || in(Lamp.Open)",
      "Lamp2",
    ]);
    expect(produce(project, (draft) => renameChart(draft, door, "Gate")).checks[1].system).toBe("Gate");
  });

  test.each(["", "Door"])("to %j changes nothing", (name) => {
    expect(produce(project, (draft) => renameChart(draft, door, name))).toBe(project);
  });
});

test("checks on the instances of a chart follow it", () => {
  const project = projectOf(`
chart Till {
  var param id = 0
  state Busy
}
chart TillBank {
  state Busy
}
system Shop {
  run Till(1), Till(2), spare = Till(3), TillBank
}
check on Shop: reachable in(Till1.Busy) && in(spare.Busy) && in(TillBank.Busy) && Till2.id > 0`);
  const changed = changedBy(project, (draft) => {
    renameState(draft, idOf(project, "Busy"), "On");
    setVariable(draft, project.charts[0].variables[0].id, "param n = 0");
    renameChart(draft, idOf(project, "Till"), "Desk");
  });
  expect(changed.slice(1)).toEqual([
    "Desk(1), Desk(2), spare = Desk(3), TillBank",
    "in(Desk1.On) && in(spare.On) && in(TillBank.Busy) && Desk2.n > 0",
  ]);
});

describe("variables", () => {
  const project = projectOf(`
channel s: 0..3
chart A {
  var durable s: 0..3 = 0
  var r = {s: s, t: true ? s : 1}
  state s {
    exit / s++; send s(s) after 2s; log("s", r.s, ss)
  }
  s -> s: s(s) [in(s) && s > 0] / cancel s
  s -> s: put(v) / s += v
}
chart B {
  var s = 0
  state X
  X -> X: go [s > 0]
}
check: always A.s <= B.s && A.r.s > 0
check: once s(s)`);
  const { id } = project.charts[0].variables[0];

  test("a variable changes, but no event, state, field, unit, string or namesake", () => {
    expect(changedBy(project, (draft) => setVariable(draft, id, "durable n: 0..4 = 0"))).toEqual([
      "durable n: 0..4 = 0",
      "r = {s: n, t: true ? n : 1}",
      "s(n) [in(s) && n > 0] / cancel s",
      "put(v) / n += v",
      'n++; send s(n) after 2s; log("s", r.s, ss)',
      "A.n <= B.s && A.r.s > 0",
    ]);
  });

  test.each(["v", "r"])("a variable does not merge with %s", (name) => {
    expect(changedBy(project, (draft) => setVariable(draft, id, `${name} = 0`))).toContain(`put(v) / ${name}2 += v`);
  });
});

describe("events", () => {
  const project = projectOf(`
type T = pay | other
input ship, pay: T when value != pay
chart A {
  informal
  var pay = 0
  state X
  X -> X: pay(pay) [pay > 0] / raise pay(pay) after 1s; cancel pay
  X -> X: payment, pay.late, pay.* [_event.name == 'pay'] / log("pay")
  X -> X: user taps OK [it is late] / beep twice
}
scenario S {
  lifeline P
  alt [pay] {
    P -> P: pay(pay)
  }
}
cspm Rules
  | SPEC = pay -> SPEC
cspm Other
  | P = payment -> P
system Y {
  run A, Cheat[pay, ship](pay)
  hide all but ship, pay
}
check: never ship before pay
check: once pay(pay)`);

  test("are found in every kind of text", () => {
    expect([...usesOfEvents(project).keys()]).toEqual([
      "pay(pay)",
      "pay",
      "payment",
      "pay.late",
      "user taps OK",
      "ship",
    ]);
    expect(modelsWithWord(project, "pay")).toEqual(["Rules"]);
  });

  test("an event changes with those below it, but no value that is spelt alike", () => {
    expect(changedBy(project, (draft) => renameEvent(draft, "pay", "buy"))).toEqual([
      "buy(pay) [pay > 0] / raise buy(pay) after 1s; cancel buy",
      'payment, buy.late, buy.* [_event.name == "buy"] / log("pay")',
      "input ship, buy: T when value != pay",
      "A, Cheat[buy, ship](pay)",
      "all but ship, buy",
      "ship before buy",
      "buy(pay)",
      "buy(pay)",
    ]);
  });

  test.each([
    ["payment", "payment2"],
    ["send it", '"send it"'],
    ["before", '"before"'],
  ])("the name %j is written %s", (wanted, written) => {
    expect(changedBy(project, (draft) => renameEvent(draft, "ship", wanted))).toContain(`${written} before pay`);
  });

  test("prose stays prose", () => {
    expect(changedBy(project, (draft) => renameEvent(draft, "user taps OK", "user agrees"))).toEqual([
      "user agrees [it is late] / beep twice",
    ]);
  });
});

test("renaming everything in an example leaves the shape of its translation as it was", () => {
  const project = parseProject(readFileSync("public/examples/payment.ctrace", "utf8")).project!;
  const renamed = produce(project, (draft) => {
    for (const event of usesOfEvents(project).keys()) renameEvent(draft, event, `${event}Zq`);
    for (const { id, name, states, variables } of project.charts) {
      for (const state of states) renameState(draft, state.id, `${state.name}Zq`);
      for (const { id, text } of variables) setVariable(draft, id, text.replace(/\s*[:=]/, "Zq$&"));
      renameChart(draft, id, `${name}Zq`);
    }
  });
  const [before, after] = [project, renamed].map((each) => translate(analyse(each)));
  expect(after.diagnostics).toEqual(before.diagnostics);
  expect(JSON.stringify(after.channels).replaceAll("Zq", "")).toBe(JSON.stringify(before.channels));
  expect(after.channels.every(({ name }) => name.endsWith("Zq"))).toBe(true);
});
