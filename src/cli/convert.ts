import { translate } from "../checks/translate.ts";
import { withLayout } from "../drawing/elk.ts";
import { rasterScale, svgOf } from "../drawing/svg.ts";
import { EXPORTS } from "../formats/exports.ts";
import { didYouMean } from "../language/names.ts";
import { printProject } from "../model/file/print.ts";
import { encodeLink } from "../model/link.ts";
import type { Chart } from "../model/project.ts";
import { Input } from "./input.ts";
import { EXIT, type Report } from "./report.ts";
import { addressOf, DEFAULT_PORT } from "./serve.ts";

function preview(input: Input, language: "cspm" | "kiltera"): string {
  const { diagnostics, previews } = translate(input.analyse());
  input.accept(diagnostics);
  return previews![language].text;
}

async function picture({ project }: Input): Promise<string> {
  // Loaded only here, since it would slow the start of every other command.
  const { default: Elk } = await import("elkjs/lib/elk.bundled.js");
  return svgOf(await withLayout(new Elk(), project));
}

async function raster(input: Input): Promise<Uint8Array> {
  const [svg, { Resvg }] = await Promise.all([picture(input), import("@resvg/resvg-js")]);
  const { width, height } = new Resvg(svg, { font: { loadSystemFonts: false } });
  return new Resvg(svg, { fitTo: { mode: "zoom", value: rasterScale(width, height) } }).render().asPng();
}

/** `chart` gives the one that was asked for. */
type Writer = (input: Input, chart: () => Chart) => string | Promise<string | Uint8Array>;

export const FORMATS = new Map<string, Writer>([
  ["cspm", (input) => preview(input, "cspm")],
  ["kiltera", (input) => preview(input, "kiltera")],
  ["ctrace", ({ project }) => printProject(project).text],
  ["link", ({ project, view }) => `${addressOf(DEFAULT_PORT)}#${encodeLink(project, view)}`],
  ["svg", picture],
  ["png", raster],
  ...EXPORTS.map(({ id, write }): [string, Writer] => [
    id,
    (input, chart) => {
      const { text, diagnostics } = write(input.project, chart());
      input.accept(diagnostics);
      return text;
    },
  ]),
]);

function chartNamed({ project: { charts }, file }: Input, name: string | undefined, report: Report): Chart {
  const names = charts.map((chart) => chart.name);
  if (charts.length === 0)
    throw report.refuse("no-chart", "This format holds a statechart, and there is none here.", file);
  const chart = name === undefined && charts.length === 1 ? charts[0] : charts.find((each) => each.name === name);
  if (chart) return chart;
  const problem =
    name === undefined ? "This format holds one chart." : `There is no chart ${name}.${didYouMean(name, names)}`;
  throw report.refuse("bad-option", `${problem} Give --chart one of ${names.join(", ")}.`);
}

export async function convert(
  file: string,
  { to, chart }: { to: string; chart?: string },
  report: Report,
): Promise<number> {
  if (chart !== undefined && !EXPORTS.some(({ id }) => id === to)) {
    throw report.refuse("bad-option", `--to ${to} writes the whole project, so it takes no --chart.`);
  }
  const input = new Input(file, report);
  const written = await FORMATS.get(to)!(input, () => chartNamed(input, chart, report));
  report.deliver(typeof written === "string" && !written.endsWith("\n") ? `${written}\n` : written);
  return EXIT.passed;
}
