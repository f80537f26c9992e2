import type { Diagnostic } from "../language/diagnostic.ts";

/** Where a command writes. */
export interface Terminal {
  out(text: string | Uint8Array): void;
  err(text: string): void;
  /** Replaces the line of progress, where there is a terminal to show it. */
  status(text: string): void;
}

/** A diagnostic with its place in a file. One about the options has no file, and one about a whole file no line. */
interface Located extends Pick<Diagnostic, "severity" | "code" | "message"> {
  file: string | null;
  line: number | null;
  column: number | null;
}

export const EXIT = { passed: 0, failed: 1, badInput: 2, unknown: 3 };

/** Ends a command that cannot go on. Whatever is wrong has been added to its report. */
export class Refused extends Error {}

/** Names come from files and links that anyone may have written, and must not steer the terminal. */
const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");

/** What a command has to say: written as it comes for people, or as one JSON object at the end. */
export class Report {
  /** The fields of the JSON object, apart from `diagnostics`. */
  readonly data: Record<string, unknown> = {};
  private readonly diagnostics: Located[] = [];
  private readonly terminal: Terminal;
  private readonly json: boolean;

  constructor(terminal: Terminal, json: boolean) {
    this.terminal = terminal;
    this.json = json;
  }

  get hasErrors(): boolean {
    return this.diagnostics.some(({ severity }) => severity === "error");
  }

  add(diagnostic: Located): void {
    this.diagnostics.push(diagnostic);
    const { severity, code, message, file, line, column } = diagnostic;
    const place = [file ?? "countertrace", line, column].filter((part) => part !== null).join(":");
    if (!this.json) this.terminal.err(printable(`${place}: ${severity}: ${message} [${code}]\n`));
  }

  /** Adds a diagnostic that has no line. */
  note(severity: Located["severity"], code: string, message: string, file: string | null = null): void {
    this.add({ severity, code, message, file, line: null, column: null });
  }

  /** Adds an error that has no line, and gives what to throw. */
  refuse(code: string, message: string, file?: string): Refused {
    this.note("error", code, message, file);
    return new Refused();
  }

  /** A line for people. */
  say(line: string): void {
    if (!this.json) this.terminal.out(printable(`${line}\n`));
  }

  /** A command's product, written exactly as it is. */
  deliver(written: string | Uint8Array): void {
    if (!this.json) this.terminal.out(written);
    else if (typeof written === "string") this.data.text = `${this.data.text ?? ""}${written}`;
    else this.data.base64 = Buffer.from(written).toString("base64");
  }

  progress(line: string): void {
    if (!this.json) this.terminal.status(printable(line));
  }

  finish(): void {
    if (this.json) this.terminal.out(`${JSON.stringify({ ...this.data, diagnostics: this.diagnostics }, null, 2)}\n`);
  }
}
