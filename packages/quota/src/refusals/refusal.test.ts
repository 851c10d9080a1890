import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { REFUSAL_KINDS } from "./kinds.ts";
import { readRefusal } from "./refusal.ts";

const NOW = Date.UTC(2027, 0, 4, 12);

function read(status, body, headers = {}) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return readRefusal({ status, headers, body: text }, NOW);
}

function error(message, code) {
  return { error: { message, code } };
}

function gemini(...violations) {
  const details = [
    { violations: violations.map(([quotaId, quotaValue]) => ({ quotaId, quotaValue })) },
    { retryDelay: "26s" },
  ];
  return [{ error: { code: 429, message: "Check your plan and billing details.", details } }];
}

describe("the kind of a refusal", () => {
  it.each([
    ["auth", 400, error("API key expired. Please renew the API key.")],
    ["auth", 401, error("User not found.", 401)],
    ["auth", 403, { message: "Forbidden: authentication failed. Please generate a new one" }],
    ["auth", 401, error("Bad credential", "INVALID_TOKEN")],
    [
      "model-gone",
      401,
      error("You need to sign in to use this model.", "PAID_MODEL_AUTH_REQUIRED"),
    ],
    ["model-gone", 404, { status: 404, detail: "Function 'f': Not found for account 'a'" }],
    ["model-gone", 410, error("The service is temporarily unavailable")],
    ["model-gone", 400, error("acme/old is not a valid model ID")],
    [
      "overloaded",
      429,
      { message: "Service tier capacity exceeded", type: "invalid_request_error" },
    ],
    ["overloaded", 429, { message: "Try again soon.", code: "queue_exceeded" }],
    [
      "overloaded",
      500,
      error("ResourceExhausted: Worker local total request limit reached (32/32)"),
    ],
    ["overloaded", 503, { error: "Try later", error_type: "no_free_models_available" }],
    ["overloaded", 503, error("Upstream said: insufficient balance")],
    ["overloaded", 502, "<html><title>502 Bad Gateway</title></html>"],
    ["overloaded", 200, "list index out of range"],
    ["no-credit", 402, { message: "Payment required", param: "quota", code: "payment_required" }],
    ["no-credit", 429, error("You exceeded your current quota", "insufficient_quota")],
    [
      "rate-limit",
      429,
      { message: "Tokens per minute limit exceeded - too many tokens processed." },
    ],
    ["rate-limit", 429, error("Sign up for free to continue.", "PROMOTION_MODEL_LIMIT_REACHED")],
    ["rate-limit", 429, error("Rate limit exceeded: free-models-per-min.")],
    [
      "daily-quota",
      429,
      { message: "Tokens per day limit exceeded", code: "token_quota_exceeded" },
    ],
    ["daily-quota", 429, error("Rate limit of 50 per 86400s exceeded for UserByModelByDay.")],
    [
      "rate-limit",
      429,
      error("Rate limit exceeded: limit_rpm. High demand: limited to 8 requests per minute."),
    ],
    ["daily-quota", 429, error("Daily model limit exceeded")],
    ["too-large", 413, "Request Entity Too Large"],
    ["context-overflow", 400, error("Please reduce the length of the messages or completion.")],
    ["model-glitch", 400, error("Failed to call a function.", "tool_use_failed")],
    ["bad-request", 403, error("This model requires moderation. Your input was flagged.")],
    [
      "bad-request",
      400,
      error("max_tokens must be less than or equal to 8192, which is less than the context_window"),
    ],
    ["bad-request", 400, error("This model only supports single tool-calls at once!")],
    ["bad-request", 400, error("property 'connection' is unsupported")],
    ["network", undefined, "Connection error."],
    ["rate-limit", undefined, '429 {"error":{"message":"Slow down"}}'],
  ])("is %s for %s %j", (kind, status, body) => {
    expect(read(status, body).kind).toBe(kind);
  });

  it("takes the status from an error inside a stream", () => {
    const events = [{ choices: [{ delta: { content: "Invalid API key" } }] }, error("Busy", 429)];
    const body = `: PROCESSING\n\n${events.map((each) => `data: ${JSON.stringify(each)}\n\n`).join("")}`;
    expect(read(200, body)).toMatchObject({ kind: "rate-limit", status: 429 });
  });

  it("is not misled by a prompt that the error echoes", () => {
    const detail = [{ msg: "Extra inputs are not permitted", input: { message: "rate limit" } }];
    expect(read(422, { detail }).kind).toBe("bad-request");
  });

  it("is daily when any of Gemini's violations is", () => {
    const refusal = read(
      429,
      gemini(["GenerateRequestsPerMinute", "5"], ["GenerateRequestsPerDay", "20"]),
    );
    expect(refusal).toMatchObject({ kind: "daily-quota", dayEndsIn: "America/Los_Angeles" });
  });

  it("is a missing model when the limit is zero", () => {
    const headers = {
      "x-ratelimit-limit-req-minute": "0",
      "x-ratelimit-remaining-req-minute": "0",
    };
    expect(read(429, { message: "Rate limit exceeded" }, headers).kind).toBe("model-gone");
  });

  it("is always a known one, with a sound wait, whatever the response", () => {
    const body = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.json(),
      fc.json().map((json) => `data: ${json}`),
    );
    const name = fc.constantFrom(
      "retry-after",
      "x-ratelimit-limit",
      "x-ratelimit-remaining",
      "x-ratelimit-reset",
    );
    const headers = fc.dictionary(
      name,
      fc.oneof(fc.string(), fc.double().map(String), fc.nat().map(String)),
    );
    fc.assert(
      fc.property(fc.integer({ min: 200, max: 599 }), body, headers, (...response) => {
        const { kind, retryAfterMs = 0 } = read(...response);
        expect(REFUSAL_KINDS).toContain(kind);
        expect(Number.isSafeInteger(retryAfterMs) && retryAfterMs >= 0).toBe(true);
      }),
    );
  });
});

describe("the stated wait", () => {
  it.each([
    [17_000, "", { "Retry-After": "17" }],
    [90_000, "", { "retry-after": new Date(NOW + 90_000).toUTCString() }],
    [
      30_000,
      "",
      { "retry-after": "Mon, 04 Jan 2027 09:00:30 GMT", date: "Mon, 04 Jan 2027 09:00:00 GMT" },
    ],
    [3_307_535_000, "", { "retry-after": "3307535" }],
    [60_000, "", { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(NOW + 60_000) }],
    [578_016, error("Please try again in 9m38.016s."), {}],
    [340, error("Please try again in 340ms. Need more?"), {}],
    [44_000, error("Please wait 44 seconds before retrying."), {}],
    [26_000, gemini(), {}],
    [undefined, "", { "retry-after": "soon" }],
    [undefined, "", { "x-ratelimit-remaining-tokens": "0", "x-ratelimit-reset-tokens": "59.5s" }],
  ])("is %s ms for %j with %j", (ms, body, headers) => {
    expect(read(429, body, headers).retryAfterMs).toBe(ms);
  });
});

describe("the token limit", () => {
  it.each([
    [250_000, 429, gemini(["GenerateContentInputTokensPerModelPerMinute", "250000"])],
    [
      131_072,
      400,
      error("The input token count exceeds the maximum number of tokens allowed 131072."),
    ],
    [8192, 400, error("Input length 9000 exceeds the context length of 8,192 tokens")],
    [
      250_000,
      429,
      error("Quota exceeded for metric: x/free_tier_input_token_count, limit: 250000"),
    ],
    [
      30_000,
      429,
      error("Request too large on tokens per min (TPM): Limit 30000, Requested 31538."),
    ],
    [
      4096,
      400,
      error(
        "The model's context length is only 4096 tokens, resulting in a maximum input length of 96 tokens.",
      ),
    ],
    [200_000, 400, error("prompt is too long: 213462 tokens > 200000 maximum")],
    [undefined, 413, error("Payload too large: the limit is 2097152 bytes")],
    [
      undefined,
      429,
      error("Rate limit on tokens per day (TPD): Limit 100000, Used 99000, Requested 1669."),
    ],
  ])("is %s for %s %j", (tokens, status, body) => {
    expect(read(status, body).limitTokens).toBe(tokens);
  });
});

describe("how widely a refusal binds", () => {
  it.each(["provider", "service", "Global", "account", "ip"])(
    "is the provider for the scope %s",
    (scope) => {
      expect(read(429, "", { "X-Ratelimit-Scope": scope }).wide).toBe(true);
    },
  );

  it.each([
    [true, 429, error("Sign up.", "PROMOTION_MODEL_LIMIT_REACHED")],
    [true, 429, error("Rate limit exceeded: free-models-per-day")],
    [true, 401, error("Invalid API Key")],
    [false, 429, error("Rate limit reached in organization org_1 on requests per day")],
    [true, 402, error("Insufficient balance")],
  ])("is wide: %s, for %s %j", (wide, status, body) => {
    expect(read(status, body, { "x-ratelimit-scope": "model" }).wide).toBe(wide);
  });
});
