// Runs a gate. Its exit code alone decides.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@pi-thrift/core/errors";
import { plainText } from "@pi-thrift/extension-kit/text";
import type { GateResult } from "../engine/events.ts";

const KEPT_OUTPUT = 3_000;
/** The shell's codes for a command that cannot be executed, or found. */
const UNAVAILABLE = [126, 127];
// The gate gets a process group, in which a watcher kills everything once its pipe closes.
// That happens when we end it, and also when Pi is killed and can clean up nothing.
const WATCHED = `exec 3<&0 </dev/null
{ read -r _ <&3; kill -KILL 0; } >/dev/null 2>&1 &
"$0" -c "$1" 3<&- 2>&1`;

export interface GateOptions {
  shell: string;
  cwd: string;

  timeoutMs: number;
  signal: AbortSignal;
}

export async function runGate(command: string, options: GateOptions): Promise<GateResult> {
  const { shell, cwd, timeoutMs, signal } = options;
  signal.throwIfAborted();
  const child = spawn(shell, ["-c", WATCHED, shell, command], {
    cwd,
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  let printed = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    printed = (printed + text).slice(-KEPT_OUTPUT);
  });
  const drained = once(child.stdout, "close").catch(() => {});
  const deadline = AbortSignal.timeout(timeoutMs);
  let status: GateResult["status"];
  try {
    const [code] = await once(child, "exit", { signal: AbortSignal.any([signal, deadline]) });
    status = code === 0 ? "green" : UNAVAILABLE.includes(code) ? "unavailable" : "red";
  } catch (error) {
    status = deadline.aborted ? "hung" : "unavailable";
    if (!deadline.aborted) printed = messageOf(error);
  }
  const { exitCode } = child;
  child.stdin.destroy();
  // A daemon that left the group may hold the output open for ever.
  await Promise.race([drained, sleep(1_000, undefined, { ref: false })]);
  child.stdout.destroy();
  signal.throwIfAborted();
  const output = status === "green" ? "" : plainText(printed).toWellFormed().trim();
  return { command, status, exitCode, output };
}
