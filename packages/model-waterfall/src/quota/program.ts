// Runs a vendor's CLI for its output, where it can neither prompt the user nor outlive the read.
import { addAbortListener } from "node:events";
import { homedir } from "node:os";
import { hasCode, UserError } from "@pi-thrift/core/errors";
import { Disabled } from "./errors.ts";

export const PROGRAM_TIMEOUT_SECONDS = 10;

const MAX_OUTPUT_BYTES = 2 ** 20;
// A process group of its own has no terminal to prompt on, and can be ended whole.
const OWN_GROUP = process.platform !== "win32";

export async function runProgram(
  [program, ...args]: [string, ...string[]],
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<string> {
  const { x } = await import("tinyexec");
  signal.throwIfAborted();
  // Away from the project and its node_modules, which could supply the program or its settings.
  const run = x(program, args, {
    nodePath: false,
    inheritEnv: false,
    nodeOptions: { env, cwd: homedir(), detached: OWN_GROUP, stdio: ["ignore", "pipe", "ignore"] },
  });
  function kill(): void {
    try {
      if (run.pid) process.kill(OWN_GROUP ? -run.pid : run.pid, "SIGKILL");
    } catch {
      // It has already ended.
    }
  }
  let bytes = 0;
  run.process?.stdout?.on("data", (chunk: Buffer | string) => {
    bytes += Buffer.byteLength(chunk);
    if (bytes > MAX_OUTPUT_BYTES) kill();
  });
  const listener = addAbortListener(signal, kill);
  const { stdout, exitCode } = await Promise.resolve(run)
    .catch((error: unknown) => {
      if (hasCode(error, "ENOENT")) throw new Disabled(`${program} is not on the PATH`);
      throw new UserError(`${program} could not be started`);
    })
    .finally(() => listener[Symbol.dispose]());
  if (bytes > MAX_OUTPUT_BYTES) throw new UserError(`${program} wrote more than 1 MiB`);
  if (exitCode !== 0) throw new UserError(`${program} failed; check that it is signed in`);
  return stdout;
}
