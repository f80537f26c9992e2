#!/usr/bin/env node
import { runCommand } from "./program.ts";

const { stdout, stderr } = process;

// A reader such as `head` may leave before the end.
stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await runCommand(process.argv.slice(2), {
  out: (text) => stdout.write(text),
  err: (text) => stderr.write(text),
  status: (text) => stderr.isTTY && stderr.write(`\r\x1b[K${text.slice(0, (stderr.columns || 80) - 1)}`),
});
