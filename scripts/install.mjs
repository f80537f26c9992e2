// Installs the packages if they are missing, or older than the lock file.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its own copy of the lock file last, so an interrupted installation counts as missing.
if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  process.exitCode = spawnSync("npm ci --include=dev", { shell: true, stdio: "inherit" }).status ?? 1;
}
