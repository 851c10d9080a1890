import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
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
  it("default to three subscriptions, a 95% threshold and no footer", async () => {
    expect((await load()).settings).toEqual({
      order: ["anthropic", "openai", "google"],
      threshold: 95,
      footer: false,
      rungs: {
        anthropic: { model: "claude-opus-5-5", allowExtraUsage: false },
        openai: { model: "gpt-6.1-sol" },
        google: { model: "antigravity-gemini-4-argon", source: "http" },
        "muse-code": { model: "muse-wonder-1.0" },
        "github-copilot": {},
        "free-pool": { model: "auto" },
      },
    });
  });

  it.each([
    ["replaces the user's", { order: ["google"] }, ["google"]],
    ["may be empty", { order: [] }, []],
    ["is the user's with no key", {}, ["openai", "free-pool"]],
    ["is the user's with no file", undefined, ["openai", "free-pool"]],
  ])("the project's order %s", async (_name, project, order) => {
    const { settings } = await load({ order: ["openai", "free-pool"], threshold: 80 }, project);

    expect(settings).toMatchObject({ order, threshold: 80 });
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
    const [user, project] = [await load(content, {}), await load({ order: ["openai"] }, content)];

    expect([user.settings, project.settings]).toEqual([undefined, undefined]);
    expect(user.problem).toMatch(cause);
    expect(user.problem).toContain("user.json");
    expect(project.problem).toMatch(cause);
    expect(project.problem).toContain("project.json");
  });

  it.each(faults)("let a project's order override %s in the user's file", async (user, cause) => {
    const { settings, problem } = await load(user, { order: ["google"] });

    expect(settings).toMatchObject({ order: ["google"], threshold: 95 });
    expect(problem).toMatch(cause);
  });

  it.each([{ threshold: 100 }, { rungs: { openai: { usageUrl: "https://example.invalid" } } }])(
    "do not let a project set %j",
    async (project) => {
      expect((await load({}, project)).problem).toContain("is not a known key");
    },
  );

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
