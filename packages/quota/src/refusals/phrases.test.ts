// Synthetic refusals, model-labelled: each varies a form of words that some service uses.
import { expect, it } from "vitest";
import { readRefusal } from "./refusal.ts";

const NOW = Date.UTC(2027, 0, 4, 12);

function read(status, said) {
  const page = typeof said === "string" && said.startsWith("<html");
  const error = typeof said === "string" ? { message: said } : said;
  return readRefusal({ status, body: page ? said : JSON.stringify({ error }) }, NOW);
}

it.each([
  ["bad-request", 400, "Bad schema for function 'get_quota': items is missing"],
  ["bad-request", 400, "The model was sent a result for an earlier call whose id was not found"],
  ["bad-request", 400, "too many tokens: max tokens must be at most 4096"],
  ["bad-request", 400, "Mend the field and try again later"],
  ["bad-request", 400, "The model parameter logprobs is deprecated"],
  ["daily-quota", 429, "Daily limit reached for acme/minimal"],
  ["no-credit", 400, "The billing hard limit was met"],
  ["no-credit", 400, "Team budget has been exceeded"],
  ["no-credit", 412, "Account acme is suspended, having met its spending limit"],
  ["no-credit", 429, "账户余额不足"],
  ["no-credit", 200, { status_msg: "insufficient balance" }],
  ["auth", 400, "Your organization has been disabled"],
  ["auth", 403, "These credentials need a quota project"],
  ["model-gone", 400, "Model Not Exist"],
  ["model-gone", 400, { message: "Start an endpoint first", code: "model_not_available" }],
  ["model-gone", 400, "The model acme/old was removed last May"],
  ["model-gone", 403, "That model requires a subscription"],
  ["model-gone", 401, "This key is not allowed to access model b"],
  ["model-gone", 429, { message: "Quota exceeded", metadata: { quota_limit_value: "0" } }],
  ["model-glitch", 422, "The request led to an invalid tool generation"],
  ["model-glitch", 500, "The model produced invalid output"],
  ["too-large", 400, "Payload size exceeds 1000000 bytes"],
  ["overloaded", 429, "There is no capacity for this model"],
  ["overloaded", 400, "The upstream request timed out"],
  ["overloaded", 424, "A dependency failed"],
  ["overloaded", 403, "<html><body>Enable JavaScript to go on</body></html>"],
  ["overloaded", 502, "<html><script>let quota = 1</script>Bad gateway</html>"],
  ["daily-quota", 429, "This key is limited to 900 calls / month"],
  ["daily-quota", 429, "Your weekly usage limit is reached"],
  ["daily-quota", 429, "Daily limit reached. The plan allows 20 per minute."],
  ["rate-limit", 429, "Slow down. Add credits to raise your daily limit."],
  ["rate-limit", 429, "Limit exceeded. The plan allows 20 per minute and 200 per day."],
])("reads %s in %s %j", (kind, status, said) => {
  expect(read(status, said).kind).toBe(kind);
});

it.each([
  "Input and output exceed context limit: 7000 + 2000 > 8192",
  "`inputs` must have less than 8192 tokens, not 9000",
  "too many tokens: the prompt cannot exceed 8192",
  "A prompt token count of 9000 exceeds the limit of 8192",
  "This needs a sequence length of 9001, and the maximum sequence length is just 8192",
  "9000 tokens exceed the context window limit (8192)",
  "max_tokens=9000 is greater than max_model_len=8192",
  "The range of input length should be [1, 8192]",
  { message: "This exceeds the context size", n_ctx: 8192 },
])("finds the window in %j", (said) => {
  expect(read(400, said)).toMatchObject({ kind: "context-overflow", limitTokens: 8192 });
});

it.each([
  [20_000, "Over your rate limit of 20,000 input tokens per minute"],
  [20_000, "TPM rate limit met, current: 25000, limit: 20000"],
  [undefined, "Over your rate limit of 8,000 output tokens per minute"],
])("finds a minute's %s tokens in %j", (tokens, said) => {
  expect(read(429, said).limitTokens).toBe(tokens);
});

it.each([
  "The range of max_tokens is [1, 8192]",
  "max_tokens: 64000 > 8192, the most that is allowed",
  "max_tokens is too large: 64000. It may be at most 8192",
  "maxOutputTokens is 64000, but the range is from 1 (inclusive) to 8193 (exclusive)",
])("finds the largest output in %j", (said) => {
  expect(read(400, said).outputTokens).toBe(8192);
});

it.each([
  [1500, { retry_after_ms: 1500 }],
  [7_200_000, { resets_in_seconds: 7200 }],
  [60_000, "Try again in a minute"],
  [43_200_000, "You regain access on 2027-01-05 at 00:00 UTC"],
])("finds a wait of %s ms in %j", (ms, said) => {
  expect(read(429, said).retryAfterMs).toBe(ms);
});

it.each([
  [true, 403, "Authorization failed"],
  [false, 403, "Forbidden"],
  [false, 401, { message: "Provider returned error", metadata: { raw: "Invalid API key" } }],
])("takes the key to be dead for every model: %s, for %s %j", (wide, status, said) => {
  expect(read(status, said)).toMatchObject({ kind: "auth", wide });
});
