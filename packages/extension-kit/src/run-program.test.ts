import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { runProgram } from "./run-program.ts";

const HERE = { cwd: tmpdir(), env: { PATH: process.env.PATH } };
const ended = (pid) =>
  vi.waitFor(
    () => expect(() => process.kill(Number.parseInt(pid, 10), 0)).toThrow("ESRCH"),
    60_000,
  );

describe.each([undefined, "/bin/sh"])("with groupShell %s", (groupShell) => {
  const sh = (script, options) =>
    runProgram(["sh", "-c", script], { ...HERE, groupShell, ...options });

  it("gives the exit code and both outputs, with no variable but those given", async () => {
    expect(await sh('echo "a$HOME"; echo b >&2; exit 3')).toEqual({
      exitCode: 3,
      stdout: "a\n",
      stderr: "b\n",
    });
  });

  it("tells a missing program", async () => {
    expect((await runProgram(["no-such-program"], { ...HERE, groupShell })).failure).toBe(
      "missing",
    );
  });

  it.each([
    ["timeout", "exec sleep 600", { timeoutMs: 50 }],
    ["too-large", "exec yes", { maxBytes: 100_000 }],
  ])("stops at a limit: %s", async (failure, script, limit) => {
    expect((await sh(script, limit)).failure).toBe(failure);
  });

  it("keeps a large output whole up to its limit", async () => {
    const { stdout } = await sh("seq 200000", { maxBytes: 2 ** 21 });
    expect(stdout.split("\n")).toHaveLength(200_001);
  });

  it("throws the reason for which it was cancelled", async () => {
    await expect(sh("exec sleep 600", { signal: AbortSignal.timeout(50) })).rejects.toThrow(
      "timeout",
    );
  });
});

it("passes input on", async () => {
  expect((await runProgram(["cat"], { ...HERE, input: "a\0é" })).stdout).toBe("a\0é");
});

it("ends what a group leaves running", async () => {
  const options = { ...HERE, groupShell: "/bin/sh" };
  await ended((await runProgram(["sh", "-c", "sleep 600 & echo $!"], options)).stdout);
});

it("ends a group whose caller is killed", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "run-program-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const script = `import { runProgram } from "${new URL("run-program.ts", import.meta.url)}";
    const command = "sleep 600 & echo $! > pid; kill -9 " + process.pid + "; wait";
    await runProgram(["sh", "-c", command], { cwd: ".", env: process.env, groupShell: "/bin/sh" });`;
  await once(spawn(process.execPath, ["--input-type=module", "-e", script], { cwd }), "exit");
  await ended(readFileSync(join(cwd, "pid"), "utf8"));
});
