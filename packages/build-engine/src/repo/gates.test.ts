import { tmpdir } from "node:os";
import { expect, it, vi } from "vitest";
import { runCommand } from "./gates.ts";

function gate(command, timeoutMs = 60_000) {
  const { signal } = new AbortController();
  return runCommand(
    command,
    { cwd: tmpdir(), env: process.env },
    { path: "bash", prefix: "A=prefixed" },
    { timeoutMs, signal },
  );
}

it.each([
  ["echo FAILED", "green"],
  ["echo all passed; exit 1", "red"],
  ["kill -9 $$", "red"],
  ["no-such-program-here", "unavailable"],
  ["cat", "green"],
])("judges %s by its exit code alone", async (command, status) => {
  expect((await gate(command)).status).toBe(status);
});

it("keeps the end of a long output, as plain text", async () => {
  const { output } = await gate("seq 200000; printf '\\033[31mlast' >&2; false");
  expect(output).toMatch(/200000\nlast$/);
  expect(output.length).toBeLessThanOrEqual(3000);
});

it("kills a gate that hangs, and its children", async () => {
  const { status, output } = await gate(
    "sh -c 'trap \"\" TERM; echo $$; while sleep 0.1; do echo alive; done' & wait",
    2000,
  );
  expect(status).toBe("hung");
  const child = Number.parseInt(output, 10);
  expect(child).toBeGreaterThan(1);
  await vi.waitFor(() => expect(() => process.kill(child, 0)).toThrow("ESRCH"), 60_000);
});

it("sets CI, and runs the user's prefix first", async () => {
  expect((await gate("echo $CI $A")).output).toBe("true prefixed");
});

it("puts failing lines first, however long before the end they came", async () => {
  const { output } = await gate(
    "echo '✓ reports an error'; echo 'not ok 2 adds'; echo 'expected 3'; seq 200000; false",
  );
  expect(output).toMatch(/^not ok 2 adds\nexpected 3\n.*200000$/s);
});
