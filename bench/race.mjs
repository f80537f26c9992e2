// Times the built command line, as a whole process, beside SPIN and Rumur where they are installed. Reductions are off
// on every side, and the peers' compilation is not timed. Only ratios within one run mean anything.
//   node bench/race.mjs [RUNS]
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const runs = Number(process.argv[2] ?? 3);
const models = fileURLToPath(new URL("models", import.meta.url));
const cli = fileURLToPath(new URL("../dist/cli/countertrace.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "countertrace-race-"));
process.on("exit", () => rmSync(cwd, { recursive: true }));

const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });
const installed = (program) => !spawnSync(program, ["--version"], { cwd }).error;

// Each prepares a model, and gives a function that checks it and returns the number of states.
const entrants = {
  countertrace: (stem) => () =>
    JSON.parse(run(process.execPath, cli, "check", `${stem}.csp`, "--no-reduce", "--json")).results[0].states,
  spin(stem) {
    run("spin", "-a", `${stem}.pml`);
    run(
      "gcc",
      ..."-O2 -march=native -w -DBFS -DSAFETY -DNOREDUCE -DNOBOUNDCHECK -DMEMLIM=16000 -o pan pan.c".split(" "),
    );
    return () => Number(/(\d+) states, stored/.exec(run("./pan", "-E", "-n", "-w25"))[1]);
  },
  rumur(stem) {
    const flags = `--deadlock-detection off --counterexample-trace off --set-capacity ${2 ** 28}`;
    run("rumur", ...flags.split(" "), "--threads", `${availableParallelism()}`, "-o", "rumur.c", `${stem}.m`);
    const wideAtomics = process.arch === "x64" ? ["-mcx16"] : [];
    run("gcc", ...wideAtomics, ..."-std=c11 -O3 -march=native -o rumur rumur.c -lpthread".split(" "));
    return () => Number(/(\d+) states, \d+ rules fired/.exec(run("./rumur"))[1]);
  },
};

const peers = ["spin", "rumur"].filter((peer) => installed(peer) && installed("gcc"));
for (const file of readdirSync(models).filter((name) => name.endsWith(".csp"))) {
  const stem = join(models, file.slice(0, -".csp".length));
  const field = ["countertrace", ...peers].map((name) => ({ name, check: entrants[name](stem), times: [] }));
  const counts = new Set();
  for (let round = 0; round < runs; round++)
    for (const { check, times } of field) {
      const started = performance.now();
      counts.add(check());
      times.push((performance.now() - started) / 1000);
    }
  if (counts.size !== 1) throw new Error(`The checkers disagree on the states of ${file}: ${[...counts].join(", ")}`);
  const medians = field.map(({ times }) => times.sort((a, b) => a - b)[runs >> 1]);
  console.log(`${file}: ${[...counts]} states`);
  for (const [i, { name }] of field.entries())
    console.log(
      `  ${name.padEnd(12)} ${medians[i].toFixed(2).padStart(6)} s  ${(medians[i] / medians[0]).toFixed(1)}x`,
    );
}
