// Runs a vendor's CLI for its output, where it can neither prompt the user nor outlive the read.
import { homedir } from "node:os";
import { UserError } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { Disabled } from "./errors.ts";

export const CLI_TIMEOUT_SECONDS = 10;

export async function runCli(
  command: [string, ...string[]],
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  const { runProgram } = await load(() => import("@pi-thrift/extension-kit/run-program"));
  const groupShell = process.platform === "win32" ? undefined : "/bin/sh";
  // Away from the project, which could supply the program's settings.
  const options = { cwd: homedir(), env, signal, maxBytes: 2 ** 20, groupShell };
  const { stdout, exitCode, failure } = await runProgram(command, options);
  const [program] = command;
  if (failure === "missing") throw new Disabled(`${program} is not on the PATH`);
  if (failure === "no-start") throw new UserError(`${program} could not be started`);
  if (failure === "too-large") throw new UserError(`${program} wrote more than 1 MiB`);
  if (exitCode !== 0) throw new UserError(`${program} failed; check that it is signed in`);
  return stdout;
}
