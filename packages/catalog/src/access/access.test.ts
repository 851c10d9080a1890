import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { NOW } from "../../test/fixtures.ts";
import { servicesIn } from "../services.ts";
import { createAccess } from "./access.ts";
import { keySources } from "./keys.ts";
import { causeToStop } from "./signs.ts";

const [openrouter, google, groq] = servicesIn({
  services: { openrouter: {}, google: {}, groq: {} },
});
const SAMPLE = readFileSync(join(import.meta.dirname, "../../samples/v1/catalog-stops.json"));

function accessWith({ billing = { groq: "none" }, stops, key = "a-paid-key" }) {
  const folder = mkdtempSync(join(tmpdir(), "access-"));
  mkdirSync(join(folder, "pi-thrift"));
  writeFileSync(join(folder, "pi-thrift.json"), JSON.stringify({ billing }));
  if (stops) writeFileSync(join(folder, "pi-thrift/catalog-stops.json"), stops);
  vi.stubEnv("PI_CODING_AGENT_DIR", folder);
  vi.stubEnv("GROQ_API_KEY", key);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  return createAccess({ setClosure() {}, warn() {} });
}

it.each([
  [{ key: " a-key\r\n" }, { value: "a-key" }],
  [{ key: "two words" }, { state: "needs-key" }],
  [{ billing: { "free-groq": "none" } }, { value: "a-paid-key" }],
  [{ billing: { groq: "allowed" } }, { state: "needs-billing" }],
  [{ billing: { groq: "allowed", "free-groq": "none" } }, { state: "needs-billing" }],
  [{ stops: "{ half" }, { state: "stopped" }],
])("opens Groq, or says why not (%#)", async (given, expected) => {
  expect(await accessWith(given).open(groq)).toMatchObject(expected);
});

it("opens version 1 of the stops, and tries a refused key again but never a paid one", async () => {
  const access = accessWith({ stops: SAMPLE });
  await access.stop(groq, { value: "revoked", place: "" }, "refused");
  await access.retryRefused();
  expect((await access.open(groq)).why).toContain("paid plan");
  vi.stubEnv("GROQ_API_KEY", "revoked");
  expect(await access.open(groq)).toMatchObject({ value: "revoked" });
});

it("takes a key of any name that Pi sends to the service, and none that it sends elsewhere", () => {
  vi.stubEnv("GROQ_API_KEY", "");
  onTestFinished(() => vi.unstubAllEnvs());
  const providers = [
    { id: "groq", baseUrls: ["https://api.groq.com.gateway.test/openai/v1"] },
    { id: "openai", baseUrls: [] },
    { id: "mine", baseUrls: ["https://api.groq.com/openai/v1"] },
  ];
  expect(keySources(groq, providers)).toEqual([{ provider: "mine" }]);
});

describe("a response", () => {
  const limits = (requests) => ({ "x-ratelimit-limit-requests": requests });
  const error = (status, message) => ({ status, body: JSON.stringify({ error: { message } }) });
  it.each([
    [groq, { status: 200, headers: limits("1000") }, undefined],
    [groq, { status: 200, headers: limits("500000") }, "paid-plan"],
    [groq, { status: 200, headers: { "x-ratelimit-limit-tokens": "250000" } }, "paid-plan"],
    [groq, error(429, "Rate limit reached. Upgrade to Dev Tier today in billing."), undefined],
    [
      google,
      error(429, "Quota exceeded for metric: generate_content_paid_tier_requests"),
      "paid-plan",
    ],
    [google, error(400, "Unknown name paid_tier at tools[0]"), undefined],
    [
      google,
      error(400, "The free tier is not available. Enable billing on your project."),
      undefined,
    ],
    [openrouter, error(401, "User not found."), "refused"],
    [openrouter, error(401, "Provider returned error"), undefined],
    [openrouter, error(403, "Your input was flagged by moderation"), undefined],
  ])("stops its service only for what it shows of the key (%#)", (service, response, cause) => {
    expect(causeToStop(service, response, NOW)).toBe(cause);
  });
});
