import { expect, test } from "vitest";
import { EXPORTS } from "../../src/formats/exports.ts";
import { chart, projectOf } from "../system/harness.ts";
import { imported } from "./imports.ts";

test("SCXML data with no value is an omission only where it may be read first", () => {
  const omissions = (action) =>
    imported(`<scxml xmlns="http://www.w3.org/2005/07/scxml"><datamodel><data id="x"/></datamodel>
      <state id="a"><transition event="go" target="b">${action}</transition></state>
      <state id="b"><transition cond="x == 0" target="c"/></state><final id="c"/></scxml>`).omissions;
  const unset = ["that x starts with no value, line 1"];
  expect(omissions("")).toEqual(unset);
  expect(omissions('<assign location="x" expr="x + 1"/>')).toEqual(unset);
  expect(omissions(`<if cond="In('a')"><assign location="x" expr="1"/></if>`)).toEqual(unset);
  expect(omissions('<assign location="x" expr="1"/>')).toEqual([]);
});

test.each(["Mermaid", "PlantUML"])("%s warns of a final state that arrows leave", (title) => {
  const project = projectOf(chart("M", "state A", "final B", "A -> B: go", "B -> A: back"));
  const { diagnostics } = EXPORTS.find((each) => each.title.includes(title)).write(project, project.charts[0]);
  expect(diagnostics.map(({ message }) => message)).toEqual([
    `${title} cannot say that B is final although arrows leave it.`,
  ]);
});
