// What Pi's API does not offer of its own process.
import { Writable } from "node:stream";
import { parseArgs, VERSION } from "@mariozechner/pi-coding-agent";

export type PiFlags = ReturnType<typeof parseArgs>;

export function isPiAtLeast(version: string): boolean {
  return VERSION.localeCompare(version, "en", { numeric: true }) >= 0;
}

/** The command line, as Pi read it. */
export function piFlags(): PiFlags {
  return parseArgs(process.argv.slice(2));
}

/** In print mode, Pi replaces `process.stdout.write` with one that goes to stderr. */
export function writeToStdout(text: string): void {
  Writable.prototype.write.call(process.stdout, text, "utf8");
}
