// Runs another program, within limits of time and size.
import { addAbortListener, once } from "node:events";
import type { Readable } from "node:stream";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "@pi-thrift/core";
import { x } from "tinyexec";

const KEPT_LENGTH = 65_536;
/** A watcher kills the group once its pipe closes: when we end it, and also when Pi is killed. */
const WATCHED = `exec 3<&0 </dev/null
{ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
"$@" 3<&-`;
/** A shell's codes for a program that cannot be executed, or found. */
const SHELL_FAILURES: Record<number, ProgramResult["failure"]> = {
  126: "no-start",
  127: "missing",
};

export interface ProgramOptions {
  cwd: string;
  /** The whole of it. */
  env: NodeJS.ProcessEnv;
  /** Stops the program, and the run then throws the signal's reason. */
  signal?: AbortSignal;
  timeoutMs?: number;
  /** All of stdout is kept, and more than this fails. Without it, only the end is, as for stderr. */
  maxBytes?: number;
  input?: string;
  /** Sees all of stdout as it comes, however little is kept. */
  onOutput?(text: string): void;
  /**
   * A POSIX shell, under which the program gets a process group of its own: it then has no input
   * and no terminal to prompt on, and nothing that it starts outlives it.
   */
  groupShell?: string;
}

export interface ProgramResult {
  /** Null if it did not end by itself. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  failure?: "missing" | "no-start" | "timeout" | "too-large";
}

export async function runProgram(
  command: [string, ...string[]],
  { cwd, env, signal, timeoutMs, maxBytes, input, onOutput, groupShell }: ProgramOptions,
): Promise<ProgramResult> {
  signal?.throwIfAborted();
  const [program, ...args] = groupShell
    ? [groupShell, "-c", WATCHED, groupShell, ...command]
    : command;
  const nodeOptions = { cwd, env, detached: groupShell !== undefined };
  // With nodePath, a project's node_modules could supply the program.
  const child = x(program, args, { nodePath: false, inheritEnv: false, nodeOptions }).process;
  if (!child?.stdin || !child.stdout || !child.stderr) throw new Error(`Cannot start ${program}.`);
  if (!groupShell) child.stdin.end(input);

  const result: ProgramResult = { exitCode: null, stdout: "", stderr: "" };
  function stop(failure?: ProgramResult["failure"]): void {
    result.failure ??= failure;
    if (groupShell) child?.stdin?.destroy();
    else child?.kill();
  }
  function collect(stream: Readable, name: "stdout" | "stderr", most?: number): Promise<unknown> {
    let bytes = 0;
    stream.setEncoding("utf8").on("data", (text: string) => {
      bytes += Buffer.byteLength(text);
      if (!most) result[name] = (result[name] + text).slice(-KEPT_LENGTH);
      else if (bytes > most) stop("too-large");
      else result[name] += text;
    });
    return once(stream, "close").catch(() => {});
  }
  const drained = [collect(child.stdout, "stdout", maxBytes), collect(child.stderr, "stderr")];
  if (onOutput) child.stdout.on("data", onOutput);
  const timer = timeoutMs ? setTimeout(() => stop("timeout"), timeoutMs) : undefined;
  const listener = signal && addAbortListener(signal, () => stop());
  try {
    [result.exitCode] = await once(child, "exit");
    if (groupShell) stop(SHELL_FAILURES[result.exitCode ?? 0]);
  } catch (error) {
    result.failure = hasCode(error, "ENOENT") ? "missing" : "no-start";
  }
  clearTimeout(timer);
  listener?.[Symbol.dispose]();
  // A daemon may hold the output open for ever. What is in the pipes by then is still read.
  const grace = sleep(1_000, undefined, { ref: false }).then(() => setImmediate());
  await Promise.race([Promise.all(drained), grace]);
  for (const stream of child.stdio) stream?.destroy();
  signal?.throwIfAborted();
  return result;
}
