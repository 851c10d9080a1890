import { readRefusal } from "@pi-thrift/quota/refusals/refusal";
import { describe, expect, it } from "vitest";
import { RUNGS } from "../rungs/index.ts";
import { verdictOn } from "./reset.ts";

const NOW = Date.UTC(2027, 0, 4, 12);
const MINUTE = 60_000;
const CODEX = "You have hit your ChatGPT usage limit";
const after = (seconds) => ({ "retry-after": String(seconds) });

function verdict(id, status, body, headers = {}, windows = []) {
  const found = verdictOn(readRefusal({ status, body, headers }, NOW), windows, RUNGS[id], NOW);
  return found && `${found.kind} ${found.guessed ? "?" : (found.untilMs - NOW) / MINUTE}`;
}

describe("a refusal", () => {
  it.each([
    ["anthropic", 429, "This would exceed your rate limit", after(7200), "spent 120"],
    ["anthropic", 429, "This would exceed your rate limit", after(20), undefined],
    ["anthropic", 529, "Overloaded", after(7200), undefined],
    ["anthropic", 401, "Invalid bearer token", {}, undefined],
    ["anthropic", 400, "You're out of extra usage. Add more.", {}, "barred 46080"],
    ["openai", 429, `${CODEX} (plus plan). Try again in ~3 min.`, {}, "spent 3"],
    ["openai", 429, `${CODEX} (plus plan). Try again in ~0 min.`, {}, "spent 0.5"],
    ["openai", 429, `${CODEX}. Try again in ~4000 min.`, {}, "spent 4000"],
    ["openai", 429, `${CODEX}.`, after(5), undefined],
    ["openai", 429, "subscription_sharing_usage_limit_exceeded", {}, "spent ?"],
    [
      "openai",
      undefined,
      `{"error":{"type":"usage_limit_reached","resets_at":${NOW / 1000 + 600}}}`,
      {},
      "spent 10",
    ],
    ["github-copilot", 402, '{"error":{"message":"You have no quota"}}', {}, "spent ?"],
    ["kimi-coding", 403, "You've reached your usage limit for this billing cycle", {}, "spent ?"],
    ["opencode-go", 429, '{"error":{"type":"GoUsageLimitError"}}', after(600), "spent 10"],
    ["zai", 429, '{"code":"1308","message":"Usage limit reached for 5 hour."}', {}, "spent ?"],
    ["google-ai-ultra", 429, "Monthly Google AI Ultra allowance reached", after(30), "spent ?"],
    [
      "google-ai-ultra",
      429,
      "Google AI Ultra allowance reached. Resets in 2d 1h.",
      {},
      "spent 2940",
    ],
    ["xai", 403, "You have run out of credits", {}, "spent ?"],
  ])("from %s, %s %s with %j, is %s", (id, status, body, headers, expected) => {
    expect(verdict(id, status, body, headers)).toBe(expected);
  });

  it("that could be a short limit is settled by the plan's figures", () => {
    const window = (usedPercent) => [{ usedPercent, resetAtMs: NOW + 90 * MINUTE }];

    expect(verdict("openai", 429, `${CODEX}.`, {}, window(100))).toBe("spent 90");
    expect(verdict("openai", 429, `${CODEX}.`, {}, window(97))).toBeUndefined();
  });
});
