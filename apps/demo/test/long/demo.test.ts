import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { hasProgram } from "@pi-thrift/e2e";
import { openTerminal } from "@pi-thrift/e2e/terminal";
import { expect, it, onTestFinished } from "vitest";

const DEMO = join(import.meta.dirname, "../../src/main.ts");

it("prints the story and exits 0 when there is no terminal", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [DEMO]);
  expect(stdout).toContain("The models are scripted");
  expect(stdout).toMatch(/429 {2}kilo/);
  expect(stdout).toContain("a call written as text");
  expect(stdout).toContain("Fixed: sum now adds");
  expect(stdout).toContain("Build passed");
});

it.runIf(hasProgram("tmux"))("leads a person through the real screen", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "demo-"));
  const command = ["sh", "-c", '"$0" "$1"; echo "Exit code $?"; read line', process.execPath, DEMO];
  const env = { PATH: process.env.PATH, TMPDIR: cwd };
  const screen = await openTerminal({
    socket: join(cwd, "tmux"),
    command,
    cwd,
    env,
    columns: 80,
    rows: 50,
  });
  onTestFinished(async () => {
    await screen.close();
    rmSync(cwd, { recursive: true, force: true, maxRetries: 10 });
  });

  expect(await screen.waitFor("started on free-pool/auto")).toContain("the models are scripted");
  await screen.press("Enter");
  await screen.waitFor("/build Greet");
  await screen.press("Enter");
  await screen.waitFor("Approve");
  await screen.press("Right", "Enter");
  await screen.waitFor("Build passed");
  await screen.press("C-d");
  await screen.waitFor("Exit code 0");
});
