import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openFile, openPasted } from "../../src/formats/open.ts";
import { printProject } from "../../src/model/file/print.ts";
import { configurations, imported, remarksOn } from "./imports.ts";
import cases from "./scxml/expected.json";

const scxml = (body, attributes = "") =>
  `<scxml xmlns="http://www.w3.org/2005/07/scxml" ${attributes}>\n${body}\n</scxml>`;
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const data = (values) =>
  `<datamodel>${Object.entries(values)
    .map(([id, expr]) => `<data id="${id}" ${expr ? `expr="${escaped(expr)}"` : ""}/>`)
    .join("")}</datamodel>`;

/** One transition from a to b, on line 3. */
const withTransition = (values, attributes, content = "", rest = "") =>
  imported(
    scxml(
      `${data(values)}<state id="a">\n<transition target="b" ${attributes}>${content}</transition>\n</state><state id="b">${rest}</state>`,
    ),
  );

test.each(cases)("$file runs as the standard says", ({ file, initial, steps }) => {
  const { project, remarks } = imported(readFileSync(new URL(`scxml/${file}`, import.meta.url), "utf8"));
  const sorted = (states) => states.toSorted().join(" ");
  expect(remarks).toEqual([]);
  const run = configurations(project, ...steps.map(({ event }) => event)).map((states) => sorted(states.split(" ")));
  expect(run.slice(0, -1)).toEqual([initial, ...steps.map((step) => step.configuration)].map(sorted));
});

describe("expressions", () => {
  const VALUES = { n: "1", s: "'on'", list: "[1, 2]", r: "({ id: 1 })" };
  test.each([
    ["n === 1 && s !== 'off'", 'n == 1 && s != "off"'],
    ["!n || s", '!(n != 0) || s != ""'],
    ["Math.pow(n + 1, 2) > r['id'];", "(n + 1) * (n + 1) > r.id"],
    ["list[n] < list.length", "list[n] < length(list)"],
    ["Math.trunc(n / 2) == Math.max(n, -1)", "n / 2 == max(n, -1)"],
  ])("%s is written as %s", (cond, guard) => {
    const { labels, remarks } = withTransition(VALUES, `cond="${escaped(cond)}"`);
    expect([labels, remarks]).toEqual([[`[${guard}]`], []]);
  });

  test.each([
    ["n > 0 && isReady()", 'n > 0 && "isReady()"', "It calls isReady."],
    ["ready", "ready", "ready is not in the data model."],
    ["n / 2 > 0", '"n / 2 > 0"', "fraction"],
    ["n == '1'", `"n == '1'"`, "a number is needed"],
    ["list == list", '"list == list"', "identity"],
    ["n ge 2", '"n ge 2"', "not an ECMAScript expression"],
    ["true) || (false", '"true) || (false"', "not an ECMAScript expression"],
  ])("%s is a free choice", (cond, guard, reason) => {
    const { labels, remarks, omissions } = withTransition(VALUES, `event="go" cond="${escaped(cond)}"`);
    expect([labels, omissions]).toEqual([[`go [${guard}]`], []]);
    expect(remarks).toEqual([expect.stringMatching(/^3 unsupported: The guard/)]);
    expect(remarks[0]).toContain(reason);
  });

  test("a guard that changes something is an omission too", () => {
    expect(withTransition(VALUES, 'event="go" cond="n++ > 1"').omissions).toEqual([
      "what the guard n++ > 1 in a changes, line 3",
    ]);
  });

  test("whole-number arithmetic gives what ECMAScript gives", () => {
    const { term } = fc.letrec((tie) => {
      const pair = fc.tuple(tie("term"), tie("term"));
      const divisor = fc.constantFrom(-3, 2, 5);
      return {
        term: fc.oneof(
          { maxDepth: 3 },
          fc.constantFrom("x", "y", "3", "(-2)"),
          fc.tuple(pair, fc.constantFrom("+", "-", "*")).map(([[a, b], sign]) => `(${a} ${sign} ${b})`),
          fc.tuple(tie("term"), divisor).map(([a, b]) => `(${a} % ${b})`),
          fc
            .tuple(fc.constantFrom("floor", "trunc"), tie("term"), divisor)
            .map(([f, a, b]) => `Math.${f}(${a} / ${b})`),
          pair.map(([a, b]) => `(${a} ? -${b} : Math.abs(${b}))`),
        ),
      };
    });
    const property = fc.property(term, (text) => {
      const value = new Function("x", "y", `return ${text}`)(-7, 4) + 0;
      const { project, remarks } = withTransition({ x: "-7", y: "4" }, `cond="${text} === ${value}"`);
      expect([remarks, configurations(project)[0]]).toEqual([[], "b"]);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe("executable content", () => {
  test.each([
    ['<raise event="in"/><send event="x"/>', 'raise "in"; raise x after 0ms'],
    [
      '<send event="x" delay=".5s" id="t-1"/><cancel sendid="t-1"/><cancel sendid="x"/>',
      "raise x after 500ms as t1; cancel t1",
    ],
    ['<send event="x" target="#_parent" namelist="n"><param name="a" expr="2"/></send>', "send x({a: 2, n: n})"],
    ['<send event="x" target="#_internal"><content> two  words </content></send>', 'raise x("two words")'],
    [
      `<assign location="s" expr="'q'"/><send eventexpr="s" target="#_internal"/>`,
      's = "q"; if (s == "p") { raise p } else if (s == "q") { raise q }',
    ],
    [
      '<foreach array="list" item="v" index="i"><assign location="n" expr="n + v"/></foreach>',
      "v = list[0]; i = 0; n = n + v; v = list[1]; i = 1; n = n + v",
    ],
    [
      '<if cond="n"><raise event="x"/><elseif cond="false"/><else/><assign location="list[0]" expr="3"/></if>',
      "if (n != 0) { raise x } else if (false) { } else { list[0] = 3 }",
    ],
    ['<assign location="list" expr="list.with(n, 0)"/>', "list[n] = 0"],
    [`<log label="L" expr="'n is ' + n"/><log expr="JSON.stringify(_event)"/>`, 'log("L", "n is", n)'],
  ])("%s", (content, actions) => {
    const { labels, remarks } = withTransition({ n: "1", s: "'p'", list: "[1, 2]" }, 'event="go"', content);
    expect([labels, remarks]).toEqual([[`go / ${actions}`], []]);
  });

  test.each([
    "<script>process.exit(1)</script>",
    '<send event="x" target="#_scxml_7"/>',
    '<send event="x" type="http://www.w3.org/TR/scxml/#BasicHTTPEventProcessor"/>',
    '<send event="x" delay="soon"/>',
    `<assign location="n" expr="'text'"/>`,
    '<assign location="missing" expr="1"/>',
    '<assign location="copy[0]" expr="1"/>',
    '<foreach array="list" item="v"><assign location="list" expr="[v, v]"/></foreach>',
    '<send event="x" target="#_parent"><content expr="list"/></send>',
    '<my:beep xmlns:my="urn:mine"/>',
  ])("%s is named, and the rest is kept", (content) => {
    const values = { n: "1", list: "[1, 2]", copy: "list" };
    const { labels, remarks, omissions } = withTransition(values, 'event="go"', `${content}<raise event="kept"/>`);
    const name = /<[\w:]+/.exec(content)[0];
    expect([labels, omissions]).toEqual([["go / raise kept"], [`${name}> in a, line 3`]]);
    expect(remarks).toEqual([expect.stringContaining(`3 unsupported: The import leaves out ${name}> in a.`)]);
  });

  test("an action that only the translator can refuse is left out", () => {
    const body = `${data({ last: "''" })}<state id="a"><onentry>\n<assign location="last" expr="_event.name"/></onentry><transition event="go" target="a"/></state>`;
    expect(imported(scxml(body)).omissions).toEqual(["<assign> in a, line 3"]);
  });

  test("data with no value takes the type of its uses, and a reserved name is changed", () => {
    const values = { send: "", flag: "", $copy: "" };
    const content = `<assign location="$copy" expr="send"/><assign location="send" expr="'x'"/>`;
    expect(withTransition(values, 'cond="!flag"', content).variables).toEqual([
      'send_ = ""',
      "flag = false",
      'Copy = ""',
    ]);
  });
});

describe("inputs", () => {
  test("they are the events that the chart does not send itself", () => {
    const rest = '<transition event="own done.state.b a.b.* *" cond="_event.name != \'named\'"/>';
    const { declarations } = withTransition({}, 'event="go"', '<raise event="own.part"/>', rest);
    expect(declarations).toEqual(["input go", "input a.b", "input named", "input other"]);
  });

  test("a payload is guessed from its uses, as an omission, and a run may go beyond the guess", () => {
    const { project, declarations, omissions } = withTransition(
      {},
      `event="pay" cond="_event.data.sum > 5 &amp;&amp; _event.data.by == 'card'"`,
    );
    expect(declarations).toEqual(['type By = "card" | "other"', "input pay: {by: By, sum: 0..6}"]);
    expect(omissions).toHaveLength(1);
    const pay = (by, sum) => ({ event: "pay", data: { fields: ["by", "sum"], items: [by, sum] } });
    expect(configurations(project, pay("card", 5), pay("cash", 90), pay("card", 90))).toEqual([
      "a",
      "a",
      "a",
      "b",
      "b",
    ]);
  });
});

describe("files", () => {
  const CLEAN = `<?xml version="1.0"?>\n${scxml('<state id="été">\n<invoke/>\n<transition event="go" target="fin"/>\n</state>\n<final id="fin"/>')}`;
  const read = (text) => {
    const opened = openFile("chart.scxml", new TextEncoder().encode(text));
    return [printProject(opened.project).text, remarksOn(opened)];
  };

  test.each([
    ["CRLF and a byte-order mark", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["tabs and comments", `  ${CLEAN.replaceAll("\n<", "\n\t<!-- 😀 <state/> --><")}`],
    ["a Markdown fence", `\`\`\`xml ${CLEAN}\n\`\`\`\n`],
    ["decomposed accents", CLEAN.normalize("NFD")],
    ["a prefix", CLEAN.replace(/<(\/?)(?=\w)/g, "<$1sc:").replace("xmlns=", "xmlns:sc=")],
    ["no namespace", CLEAN.replace(/xmlns="[^"]*"/, "")],
  ])("%s read the same", (_, text) => {
    expect(read(text)).toEqual(read(CLEAN));
    expect(read(text)[1]).toEqual(["4 unsupported: The import leaves out <invoke> in été."]);
  });

  test.each([
    [scxml("<state>\n</final>"), "3 syntax"],
    [scxml('<state id="a"/>\n<state id="a"/>'), "3 duplicate"],
    [`<!DOCTYPE scxml [<!ENTITY e "text">]>\n${scxml('<state id="&e;"/>')}`.replace("<!D", "<!-- --><!D"), "3 syntax"],
    [scxml("<state>".repeat(300) + "</state>".repeat(300)), "2 too-deep"],
    [scxml("<state>".repeat(50_000)), "1 too-deep"],
    [scxml(Array.from({ length: 20_001 }, (_, i) => `<state id="s${i}"/>`).join("")), "2 too-large"],
  ])("a broken one is refused (%#)", (text, refusal) => {
    const opened = openPasted(text);
    expect([opened.project, remarksOn(opened)[0].split(":")[0]]).toEqual([undefined, refusal]);
  });

  test("a transition to nowhere is named, and one on the root leaves any state", () => {
    const { project, omissions } = imported(
      scxml(
        '<transition event="quit" target="end"/><state id="a"><transition event="go" target="b"/></state><final id="end"/>',
      ),
    );
    expect(omissions).toEqual(["<transition> in a, line 2"]);
    expect(configurations(project, "go", "quit")).toEqual(["a", "a", "end", "end"]);
  });
});
