// Runs a gate. Its exit code alone decides.

import { plainText } from "@pi-thrift/extension-kit";
import { type ProgramOptions, runProgram } from "@pi-thrift/extension-kit/run-program";
import type { GateResult } from "../engine/events.ts";

const KEPT_OUTPUT = 3_000;

export async function runGate(
  command: string,
  shell: string,
  options: ProgramOptions,
): Promise<GateResult> {
  const { exitCode, stdout, stderr, failure } = await runProgram(
    [shell, "-c", `exec 2>&1; ${command}`],
    { ...options, groupShell: shell },
  );
  if (exitCode === 0 && !failure) return { command, status: "green", exitCode, output: "" };
  const status = failure === "timeout" ? "hung" : failure ? "unavailable" : "red";
  const output = plainText((stdout + stderr).slice(-KEPT_OUTPUT));
  return { command, status, exitCode, output: output.toWellFormed().trim() };
}
