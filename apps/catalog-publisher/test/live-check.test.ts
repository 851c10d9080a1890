import { catalogKeys } from "@pi-thrift/e2e";
import { kiloModel } from "@pi-thrift/e2e/catalog/support";
import { describe, expect, it } from "vitest";
import { createSite } from "./site.ts";

describe("the live check", () => {
  it("passes services that behave as assumed, with one tiny request each", async () => {
    await using site = await createSite();
    const { stdout, exitCode } = await site.liveCheck();
    expect(stdout).toContain("The services behave as pi-thrift assumes.");
    expect(exitCode).toBe(0);
    const calls = site.simulator.calls.map((call) => [call.service, call.inputTokens < 100]);
    expect(calls).toEqual([
      ["kilo", true],
      ["ovh", true],
    ]);
  });

  it("tries each service that has a key, but none that might bill it", async () => {
    await using site = await createSite();
    Object.assign(site.env, catalogKeys(site.simulator));
    site.configure("pi-thrift.json", { billing: { google: "none" } });
    const { stdout, exitCode } = await site.liveCheck();
    expect(stdout).toMatch(/Groq\n +skipped +Groq is free only for an account with no billing/);
    const keyed = site.simulator.calls.slice(2).map(({ service }) => service);
    expect([keyed, exitCode]).toEqual([["openrouter", "nvidia", "google", "zai", "requesty"], 0]);
  });

  it("names each mismatch", async () => {
    await using site = await createSite();
    kiloModel(site).row = { isFree: "yes" };
    kiloModel(site, "acme/premium").row = { id: 7 };
    const yearly = {
      "retry-after": "3307535",
      "x-ratelimit-limit-year": "1",
      "x-ratelimit-remaining-year": "0",
    };
    const refusal = { status: 429, headers: yearly, body: { message: "API rate limit exceeded" } };
    site.simulator.cues.push({ service: "ovh", fault: { kind: "refuse", with: refusal } });

    const { stdout, exitCode } = await site.liveCheck();

    expect(stdout.split("\n").filter((line) => line.includes("MISMATCH"))).toEqual([
      expect.stringContaining("1 row cannot be read"),
      expect.stringContaining("acme/coder:free: Kilo does not say whether it is free."),
      expect.stringMatching(/gpt-oss-120b did not answer \(.*until \d{4}-/),
      expect.stringMatching(/allow 1 .* a year; documented: 2 in 1m/),
    ]);
    expect(exitCode).toBe(1);
  });

  it("sends no prompt to a service whose list it cannot read", async () => {
    await using site = await createSite();
    site.simulator.routes.set("/kilo/models", () => ({ status: 200, body: { models: [] } }));
    expect((await site.liveCheck()).stdout).toContain("MISMATCH the list cannot be read");
    expect(site.simulator.calls.map(({ service }) => service)).toEqual(["ovh"]);
  });
});
