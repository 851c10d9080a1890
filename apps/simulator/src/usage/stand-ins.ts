// Programs that stand in for `muse` and `agy` on the PATH.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface Behaviour {
  /** What the usage command prints: a string as it is, anything else as JSON. */
  report?: unknown;
  /** What `--version` prints. */
  version?: string;
  exitCode?: number;
  /** Never answers the usage command, and ignores SIGTERM, like a prompt to sign in. */
  hang?: boolean;
}

export interface Invocation {
  args: string[];
  pid: number;
  cwd: string;
  env: Record<string, string>;
}

export interface StandIn {
  set(behaviour: Behaviour): void;
  calls(): Invocation[];
}

const USAGE_COMMANDS = { muse: "usage --json", agy: "-p /usage --output-format json" };

/** Runs as the program itself, so it can use nothing from this module. */
function main(usageCommand: string): void {
  const { appendFileSync, readFileSync } = process.getBuiltinModule("node:fs");
  const [, self, ...args] = process.argv;
  // Reading its input to the end, it hangs unless that is closed.
  readFileSync(0);
  const call: Invocation = { args, pid: process.pid, cwd: process.cwd(), env: Object(process.env) };
  appendFileSync(`${self}.calls`, `${JSON.stringify(call)}\n`);
  const behaviour: Behaviour = JSON.parse(readFileSync(`${self}.json`, "utf8"));
  const { report, version = "1.4.13", exitCode = 0, hang } = behaviour;
  if (args[0] === "--version") console.log(version);
  else if (args.join(" ") !== usageCommand) process.exitCode = 2;
  else if (hang) {
    process.on("SIGTERM", () => {});
    setTimeout(() => {}, 120_000);
  } else {
    console.log(typeof report === "string" ? report : JSON.stringify(report));
    process.exitCode = exitCode;
  }
}

export function installStandIn(
  folder: string,
  name: keyof typeof USAGE_COMMANDS,
  behaviour: Behaviour,
): StandIn {
  const path = join(folder, name);
  const script = `#!${process.execPath}\n(${main})(${JSON.stringify(USAGE_COMMANDS[name])});\n`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, script, { mode: 0o755 });
  writeFileSync(`${path}.calls`, "");
  const standIn: StandIn = {
    set: (next) => writeFileSync(`${path}.json`, JSON.stringify(next)),
    calls() {
      const lines = readFileSync(`${path}.calls`, "utf8").split("\n").slice(0, -1);
      return lines.map((line) => JSON.parse(line));
    },
  };
  standIn.set(behaviour);
  return standIn;
}
