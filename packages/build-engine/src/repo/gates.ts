// Runs a gate. Its exit code alone decides.

import { plainText } from "@pi-thrift/extension-kit";
import { runProgram } from "@pi-thrift/extension-kit/run-program";
import type { GateResult } from "../engine/events.ts";
import { failuresFirst } from "./failures.ts";
import type { GitOptions } from "./git.ts";

const KEPT_OUTPUT = 3_000;
/** Enough for a test runner's totals. */
const KEPT_GREEN_OUTPUT = 600;

export interface Shell {
  path: string;
  /** Pi's `shellCommandPrefix`. */
  prefix?: string;
}

interface CommandPlace {
  cwd: string;
  env: NodeJS.ProcessEnv;
  relocate?(text: string): string;
}

/** For gates, setup and a step's own check. With CI set, test runners do not wait for changes. */
export async function runCommand(
  command: string,
  { cwd, env, relocate = (text): string => text }: CommandPlace,
  shell: Shell,
  limits: GitOptions = {},
): Promise<GateResult> {
  const output = failuresFirst(KEPT_OUTPUT);
  const script = relocate(["exec 2>&1", shell.prefix, command].filter(Boolean).join("\n"));
  const { exitCode, stdout, stderr, failure } = await runProgram([shell.path, "-c", script], {
    ...limits,
    cwd,
    env: { ...env, CI: "true" },
    groupShell: shell.path,
    onOutput: output.add,
  });
  if (exitCode === 0 && !failure) {
    const end = plainText(stdout).slice(-KEPT_GREEN_OUTPUT).toWellFormed().trim();
    return { command, status: "green", exitCode, output: end };
  }
  const status = failure === "timeout" ? "hung" : failure ? "unavailable" : "red";
  return { command, status, exitCode, output: output.text(stdout + stderr) };
}
