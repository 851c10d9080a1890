import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { orderOf } from "./rungs/order.ts";
import { loadSettings } from "./settings.ts";

const A_FOLDER = Symbol("a folder in the file's place");

function load(user, project) {
  const folder = mkdtempSync(join(tmpdir(), "waterfall-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = Object.entries({ user, project }).map(([name, content]) => {
    const path = join(folder, `${name}.json`);
    if (content === A_FOLDER) mkdirSync(path);
    else if (content) {
      writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
    }
    return path;
  });
  return loadSettings(...paths);
}

describe("the waterfall's settings", () => {
  it("default to asking, a 95% threshold and no footer", async () => {
    const { settings } = await load();

    expect(settings).toMatchObject({ whenSpent: "ask", threshold: 95, footer: false });
    expect(settings.rungs.anthropic).toEqual({ allowExtraUsage: false });
  });

  const own = ["openai", "xai", "free-pool"];
  const signedIn = ["xai", "kimi-coding", "openai-codex", "anthropic", "free-pool"];
  const deps = {
    defaultModel: (provider) => (signedIn.includes(provider) ? { provider } : undefined),
    access: () => "login",
    credential: () => ({}),
  };

  it.each([
    [undefined, undefined, ["anthropic", "openai", "kimi-coding"]],
    [own, undefined, own],
    [own, [], []],
    [own, ["free-pool", "anthropic", "openai"], ["free-pool", "openai"]],
    [undefined, ["free-pool", "xai", "kimi-coding", "anthropic"], ["kimi-coding", "anthropic"]],
  ])("with the user's order %j and the project's %j give %j", async (user, project, order) => {
    const { settings } = await load({ order: user }, { order: project });

    expect(orderOf(settings, deps)).toEqual(order);
  });

  const faults = [
    ['{ "order": [', /is not valid JSON: line 1/],
    [A_FOLDER, /Cannot read .* not a regular file/],
    [{ order: ["openai", "google", "openai"] }, /"order.2": "openai" appears twice/],
    [{ order: Array(101).fill("openai") }, /"order": expected each rung at most once/],
    [{ order: ["claude"] }, /"order.0": expected .*"anthropic".*found "claude"/],
    [{ order: "openai" }, /"order": expected Array/],
    [{ orders: [] }, /"orders" is not a known key/],
  ];

  it.each(faults)("fail closed on %s in either file", async (content, cause) => {
    const [user, project] = [
      await load(content, { order: ["free-pool"] }),
      await load({ order: ["openai"] }, content),
    ];

    expect([user.settings, project.settings]).toEqual([undefined, undefined]);
    expect(user.problem).toMatch(cause);
    expect(user.problem).toContain("user.json");
    expect(project.problem).toMatch(cause);
    expect(project.problem).toContain("project.json");
  });

  it.each([
    { whenSpent: "switch" },
    { threshold: 100 },
    { rungs: { openai: { usageUrl: "https://example.invalid" } } },
  ])("do not let a project set %j", async (project) => {
    expect((await load({}, project)).problem).toContain("is not a known key");
  });

  it.each([0.95, 101, "95"])("refuse a threshold of %j", async (threshold) => {
    expect((await load({ threshold })).problem).toContain('"threshold": expected');
  });

  it.each([
    ["https://usage.example.invalid/v1?x=1", true],
    ["http://127.0.0.1:8080/usage", true],
    ["http://example.invalid/usage", false],
    ["http://localhost.example.invalid/", false],
    ["http://localhost:80@example.invalid/", false],
    ["https://me:secret@example.invalid/", false],
  ])("let a token go to %s: %s", async (usageUrl, ok) => {
    const loaded = await load({ rungs: { openai: { usageUrl } } });

    expect(loaded.settings !== undefined).toBe(ok);
    expect(loaded.problem ?? "").not.toContain("secret");
  });
});
