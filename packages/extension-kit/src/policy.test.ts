import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { readPolicy } from "./policy.ts";

const [USER, PROJECT] = ["agent/pi-thrift.json", "project/.pi/pi-thrift.json"];
let home = "";

beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "policy-"));
  vi.stubEnv("PI_CODING_AGENT_DIR", join(home, "agent"));
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(home, { recursive: true });
});

function policyWith(files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), JSON.stringify(content));
  }
  return readPolicy(join(home, "project/src/deep"));
}

it("allows no charge and masks secrets by default", async () => {
  expect(await policyWith({})).toEqual({ billing: {}, training: "ask", secrets: { mask: true } });
});

it("lets a project tighten the user's policy, in its subfolders too", async () => {
  const strict = { training: "never", secrets: { mask: true } };
  const policy = await policyWith({ [USER]: { secrets: { mask: false } }, [PROJECT]: strict });
  expect(policy).toMatchObject(strict);
});

it('keeps the user\'s "never" in a project that says "ask"', async () => {
  const policy = await policyWith({
    [USER]: { training: "never" },
    [PROJECT]: { training: "ask" },
  });
  expect(policy.training).toBe("never");
});

it.each([
  [PROJECT, { billing: { groq: "allowed" } }, "only your own pi-thrift.json"],
  [PROJECT, { secrets: { mask: false } }, "cannot turn masking off"],
  [USER, { training: "Never" }, '"training"'],
  [USER, { billing: { "groq/llama": "none" } }, "provider's name"],
])("refuses %s with %j, and names the cause", async (path, content, cause) => {
  await expect(policyWith({ [path]: content })).rejects.toThrow(cause);
});
