// A plan that runs out, in the real Pi and on its own adapters for Claude and ChatGPT.
import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { anthropicError, EXTRA_USAGE_REFUSAL } from "@pi-thrift/simulator/usage/inference";
import { describe, expect, it } from "vitest";
import { hasProgram, until } from "../../src/index.ts";
import { observe } from "../../src/model-waterfall/observations.ts";
import {
  CLAUDE,
  HOUR,
  onPlans,
  pick,
  route,
  spend,
  unwrapped,
} from "../model-waterfall/support.ts";

const count = { name: "bash", arguments: { command: "echo ran >> count" }, id: "call_0" };

describe.runIf(hasProgram("tmux"))("a conversation in the terminal", () => {
  it("passes from Claude to ChatGPT to the pool and back, asking each time", async () => {
    await using box = await onPlans({ footer: true });
    const spends = [
      () => spend(box, "anthropic", 2 * HOUR),
      () => spend(box, "openai-codex", HOUR),
    ];
    box.simulator.script = ({ turns }) => {
      if (turns.findLast(({ role }) => role === "user").text.includes("Again"))
        return `Answer ${route(box).length}.`;
      const next = spends.shift();
      next?.();
      return next ? { toolCalls: [count] } : "All counted.";
    };
    const terminal = await box.terminal([], { rows: 60 });
    await terminal.waitFor(`started on ${CLAUDE}`);

    await terminal.submit("Count");
    await terminal.waitFor(/Claude is spent until [\d :-]+\. Continue on ChatGPT\?/);
    await terminal.press("Enter");
    await terminal.waitFor(/ChatGPT is spent until [\d :-]+\. Continue on the free pool\?/);
    await terminal.press("Enter");

    expect(await terminal.waitFor("All counted.")).not.toMatch(/429|\{"|Retrying/);
    expect(readFileSync(join(box.project, "count"), "utf8")).toBe("ran\nran\n");
    const { snapshot } = await observe(box, terminal);
    expect(snapshot.rungs.map(({ state }) => state)).toEqual([
      "exhausted",
      "exhausted",
      "available",
    ]);
    await terminal.waitFor("↓ free-pool");

    for (const name of ["ChatGPT", "Claude"]) {
      box.simulator.clock.advance(HOUR + 60_000);
      const answer = `Answer ${route(box).length + 1}.`;
      await terminal.submit("Again");
      await terminal.waitFor(`${name} has reset. Go back to it?`);
      await terminal.press("Enter");
      await terminal.waitFor(answer);
    }
    expect(route(box)).toEqual([
      ...["anthropic 200", "anthropic 429", "openai-codex 200", "openai-codex 429", "pool 200"],
      ...["openai-codex 200", "anthropic 200"],
    ]);
    expect(box.blockedHosts()).toEqual([]);
  });

  it("can stay, or wait and go on, and /new and /waterfall know that the plan is spent", async () => {
    await using box = await onPlans();
    const terminal = await box.terminal([], { rows: 50 });
    await terminal.waitFor(`started on ${CLAUDE}`);
    spend(box, "anthropic", HOUR);

    await terminal.submit("Hello");
    await terminal.waitFor("Continue on ChatGPT?");
    await terminal.press("Down", "Enter");
    await terminal.waitFor("Claude resets in");
    box.simulator.clock.advance(HOUR + 2000);
    await terminal.waitFor("Hello from the simulator.");

    spend(box, "anthropic", HOUR);
    await terminal.submit("Hello");
    await terminal.waitFor("Continue on ChatGPT?");
    await terminal.press("Escape");
    await until(async () => !(await terminal.screen()).includes("Continue on ChatGPT?"));
    expect((await box.run("-p", "/waterfall")).stdout).toContain("anthropic exhausted");
    await terminal.submit("/new");
    await terminal.waitFor("started on openai-codex/");
    expect(route(box)).toEqual(["anthropic 429", "anthropic 200", "anthropic 429"]);
  });

  it("leaves a model that the user picked by hand, when a better rung resets", async () => {
    await using box = await onPlans({ whenSpent: "switch" });
    box.simulator.script = () => `Answer ${route(box).length}.`;
    const terminal = await box.terminal();
    await terminal.waitFor(`started on ${CLAUDE}`);
    spend(box, "anthropic", HOUR);
    await terminal.submit("Hello");
    await terminal.waitFor("Answer 2.");

    await pick(terminal, (await observe(box, terminal)).model);
    box.simulator.clock.advance(2 * HOUR);
    await terminal.submit("Hello");

    await terminal.waitFor("Answer 3.");
    expect(route(box).at(-1)).toBe("openai-codex 200");
  });

  it("goes on unasked from a login that Anthropic bars, and explains that once", async () => {
    await using box = await onPlans();
    box.plans.anthropic.answer = EXTRA_USAGE_REFUSAL;
    const terminal = await box.terminal();
    await terminal.waitFor(`started on ${CLAUDE}`);

    await terminal.submit("Hello");

    const screen = await terminal.waitFor("Hello from the simulator.");
    expect(unwrapped(screen)).toContain("serves Pi only from paid extra usage");
    await terminal.close();
    const next = await box.terminal();
    expect(await next.waitFor("started on openai-codex/")).not.toContain("Skipped");
    expect(route(box)).toEqual(["anthropic 400", "openai-codex 200"]);
  });

  it("asks before a prompt once a plan that may bill has passed its limit", async () => {
    await using box = await onPlans(
      { order: ["github-copilot", "free-pool"] },
      { only: "github-copilot" },
    );
    const terminal = await box.terminal();
    await terminal.waitFor("started on github-copilot/");
    box.endpoints["github-copilot"].used = 101;
    box.simulator.clock.advance(HOUR);

    await terminal.submit("Hello");

    await terminal.waitFor(/Copilot is spent until [\d :-]+\. Continue on the free pool\?/);
    await terminal.press("Enter");
    await terminal.waitFor("Hello from the simulator.");
    expect(route(box)).toEqual(["pool 200"]);
  });

  it.each([
    ["openai-codex", /started on openai-codex\/gpt/],
    ["kimi-coding", /started on kimi-coding\//],
    ["opencode-go", /started on opencode-go\//],
    ["github-copilot", /started on github-copilot\//],
    ["openai", /ChatGPT's quota is read only with \/login openai-codex/],
    ["xai", /Grok's quota cannot be read/],
  ])("with only the %s login, says one line at startup", async (provider, line) => {
    await using box = await onPlans({ order: undefined }, { only: provider });
    const terminal = await box.terminal([], { columns: 160 });

    const screen = await terminal.waitFor(line);

    expect(screen).not.toMatch(/Skipped|Warning/);
    expect(box.blockedHosts()).toEqual([]);
  });
});

describe("with no one to ask", () => {
  it("under switch goes back by itself in a resumed conversation", async () => {
    await using box = await onPlans({ whenSpent: "switch" }, { start: CLAUDE });
    spend(box, "anthropic", HOUR);
    await box.run("-p", "Hello");
    await box.run("-c", "-p", "Hello");
    box.simulator.clock.advance(2 * HOUR);

    const { stderr } = await box.run("-c", "-p", "Hello");

    expect(stderr).toContain("Claude has reset. Back on Claude");
    expect(route(box)).toEqual([
      "anthropic 429",
      "openai-codex 200",
      "openai-codex 200",
      "anthropic 200",
    ]);
  });

  it.each(["ask", "stay"])(
    "under %s says when the quota returns, and moves nothing",
    async (whenSpent) => {
      await using box = await onPlans({ whenSpent }, { start: CLAUDE });
      spend(box, "anthropic", HOUR);

      const { stderr, exitCode } = await box.run("-p", "Hello");

      expect(stderr).toMatch(/^Claude is spent until [\d :-]+\.\n$/);
      expect([exitCode, route(box)]).toEqual([1, ["anthropic 429"]]);
    },
  );

  it("passes through Sign in with ChatGPT alone, which is available until it refuses", async () => {
    await using box = await onPlans({ whenSpent: "switch" }, { start: CLAUDE });
    box.configure("auth.json", { anthropic: box.logins.anthropic, openai: box.logins.openai });
    spend(box, "anthropic", HOUR);
    await box.run("-p", "Hello");
    spend(box, "openai", HOUR);

    await box.run("-p", "Hello");

    expect(route(box)).toEqual(["anthropic 429", "openai 200", "openai 429", "pool 200"]);
  });

  it("reads Codex's refusal inside a stream, as its WebSocket gives it", async () => {
    await using box = await onPlans({ whenSpent: "stay" }, { start: "openai-codex/gpt-6.2-sol" });
    const resets_at = Math.round(Date.now() / 1000) + 7200;
    const error = { type: "usage_limit_reached", message: "No more.", resets_at };
    const body = `data: ${JSON.stringify({ type: "error", status: 429, error })}\n\n`;
    box.plans["openai-codex"].answer = { status: 200, body };

    const { stderr } = await box.run("-p", "Hello");

    expect(stderr).toContain(`${new Date(resets_at * 1000).toISOString().slice(11, 16)}.`);
  });

  it("fits the history to a plan with a smaller window", async () => {
    const options = { start: CLAUDE, extensions: ["context-shaping"] };
    await using box = await onPlans({ whenSpent: "switch" }, options);
    const models = JSON.parse(readFileSync(join(box.agentDir, "models.json"), "utf8"));
    models.providers["openai-codex"].modelOverrides = { "gpt-6.2-sol": { contextWindow: 24_000 } };
    box.configure("models.json", models);
    const long = (at) => ({
      name: "bash",
      arguments: { command: `seq -f "line %g of ${at}, long" 1500` },
    });
    box.simulator.script = () => {
      const { length } = route(box);
      if (length === 5) spend(box, "anthropic", HOUR);
      return length <= 5 ? { toolCalls: [long(length)] } : "Done.";
    };

    expect((await box.run("-p", "Look")).stdout).toBe("Done.\n");

    expect(route(box).slice(5)).toEqual(["anthropic 429", "openai-codex 200"]);
    expect(box.plans.anthropic.calls[5].rawBody.length).toBeGreaterThan(140_000);
    expect(box.plans["openai-codex"].calls[0].rawBody.length).toBeLessThan(60_000);
  });

  it("masks secrets for Google AI Ultra, and keeps off it when training is never", async () => {
    const file = { whenSpent: "switch", order: ["anthropic", "google-ai-ultra"] };
    await using box = await onPlans(file, { start: CLAUDE });
    const models = JSON.parse(readFileSync(join(box.agentDir, "models.json"), "utf8"));
    models.providers["google-ai-ultra"] = { baseUrl: `${box.simulator.url}/ultra` };
    box.configure("models.json", models);
    const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
    const ultra = { ...box.logins.openai, dpopKey: privateKey.export({ format: "jwk" }) };
    box.configure("auth.json", { anthropic: box.logins.anthropic, "google-ai-ultra": ultra });
    const sent = () => box.simulator.requests.filter(({ path }) => path.startsWith("/ultra"));
    const secret = `ghp_${"aB3dE9fG1hJ7".repeat(3)}`;
    spend(box, "anthropic", HOUR);

    box.write(".pi/pi-thrift.json", { training: "never" });
    await box.run("-p", `Use ${secret}`);
    expect(sent()).toEqual([]);

    box.write(".pi/pi-thrift.json", {});
    await box.run("-p", `Use ${secret}`);
    expect(sent()[0].rawBody).toContain("Use ");
    expect(sent()[0].rawBody).not.toContain(secret);
  });

  it("does not move from a barred login to a free service", async () => {
    await using box = await onPlans({ order: ["anthropic", "free-pool"] }, { start: CLAUDE });
    box.plans.anthropic.answer = EXTRA_USAGE_REFUSAL;

    expect((await box.run("-p", "Hello")).exitCode).toBe(1);
    expect(route(box)).toEqual(["anthropic 400"]);
  });

  it.each([
    ["a short rate limit", anthropicError(429, "rate_limit_error", "Slow down.")],
    ["an overload", anthropicError(529, "overloaded_error", "Overloaded")],
  ])("leaves %s to Pi's retry, and marks nothing", async (_name, answer) => {
    await using box = await onPlans({ whenSpent: "switch" }, { start: CLAUDE });
    box.plans.anthropic.answer = answer;

    await box.run("-p", "Hello");

    expect(route(box)).toEqual(Array(2).fill(`anthropic ${answer.status}`));
    expect((await box.run("-p", "/waterfall")).stdout).not.toContain("exhausted");
  });

  it("keeps the reading fresh from a reply's headers", async () => {
    await using box = await onPlans({}, { start: CLAUDE });
    const reset = String(Math.round((Date.now() + HOUR) / 1000));
    const prefix = "anthropic-ratelimit-unified";
    box.plans.anthropic.headers = {
      [`${prefix}-7d-utilization`]: "0.97",
      [`${prefix}-7d-reset`]: reset,
    };

    await box.run("-p", "Hello");

    expect((await box.run("-p", "/waterfall")).stdout).toContain("weekly window 97% used");
    expect(box.endpoints.anthropic.requests).toEqual([]);
  });

  it("passes over a barred login in a pool too", async () => {
    await using box = await onPlans({}, { start: "free-pool/auto" });
    box.configure("free-pool.json", {
      pools: { auto: { enabled: true, members: [CLAUDE, "sim-plain/b"] } },
    });
    box.configure("pi-thrift.json", { billing: { anthropic: "none" } });
    box.plans.anthropic.answer = EXTRA_USAGE_REFUSAL;

    expect((await box.run("-p", "Hello")).stdout).toBe("Hello from the simulator.\n");
    expect(route(box)).toEqual(["anthropic 400", "pool 200"]);
  });
});
