// A Groq-like service: small token limits that refill continuously and count max_tokens.
import { DAY_MS, type Meter, MINUTE_MS, refilling } from "./meters.ts";
import { type Answer, openAiError, type Service, type SimModel } from "./service.ts";

type Meters = Record<"RPM" | "RPD" | "TPM" | "TPD", Meter>;

const NAMES = {
  RPM: "requests per minute",
  RPD: "requests per day",
  TPM: "tokens per minute",
  TPD: "tokens per day",
} as const;
const UPSELL = "Need more tokens? Upgrade to Dev Tier today in your billing settings.";

function duration(ms: number): string {
  const whole = Math.ceil(ms);
  const minutes = Math.floor(whole / MINUTE_MS);
  return `${minutes > 0 ? `${minutes}m` : ""}${(whole % MINUTE_MS) / 1000}s`;
}

function limited(status: number, message: string, headers: Record<string, string>): Answer {
  const error = { message: `${message} ${UPSELL}`, type: "tokens", code: "rate_limit_exceeded" };
  return { status, headers, body: { error } };
}

function quotaHeaders(meters: Meters, model: string, now: number): Record<string, string> {
  const pairs = Object.entries({ requests: meters.RPD, tokens: meters.TPM });
  return Object.fromEntries(
    pairs.flatMap(([name, meter]) => [
      [`x-ratelimit-limit-${name}`, String(meter.limit)],
      [`x-ratelimit-remaining-${name}`, String(Math.floor(meter.limit - meter.used(model, now)))],
      [`x-ratelimit-reset-${name}`, duration(meter.waitMs(model, meter.limit, now))],
    ]),
  );
}

function row({ id, contextWindow, maxTokens, ...model }: SimModel): Record<string, unknown> {
  return {
    id,
    active: true,
    context_window: contextWindow,
    max_completion_tokens: maxTokens,
    pricing: { prompt: "0.00000015", completion: "0.0000006" },
    supported_features: model.tools === false ? [] : ["tools"],
    ...model.row,
  };
}

export function groq(): Service & { meters: Meters } {
  const meters: Meters = {
    RPM: refilling(30, MINUTE_MS),
    RPD: refilling(1000, DAY_MS),
    TPM: refilling(8000, MINUTE_MS),
    TPD: refilling(200_000, DAY_MS),
  };
  const base = { contextWindow: 131_072, maxTokens: 32_768, quirks: ["no-reasoning" as const] };
  const service: ReturnType<typeof groq> = {
    key: "groq-key",
    meters,
    models: [
      { ...base, id: "openai/gpt-oss-120b" },
      { ...base, id: "llama-3.3-70b", tokenizer: "llama3" },
    ],
    documents: { "/models": () => ({ object: "list", data: service.models.map(row) }) },
    keyedDocuments: ["/models"],
    admit({ model, inputTokens, maxTokens = 0 }, now) {
      const tokens = inputTokens + maxTokens;
      const charges = (["RPM", "RPD", "TPM", "TPD"] as const).map((window) => ({
        meter: meters[window],
        amount: window.startsWith("T") ? tokens : 1,
        subject: `for model \`${model}\` on ${NAMES[window]} (${window}): Limit ${meters[window].limit}`,
      }));
      const headers = quotaHeaders(meters, model, now);
      const tooLarge = charges.find(({ meter, amount }) => amount > meter.limit);
      if (tooLarge) {
        const message = `Request too large ${tooLarge.subject}, Requested ${tokens}, please reduce your message size and try again.`;
        return { refusal: limited(413, message, headers) };
      }
      for (const { meter, amount, subject } of charges) {
        const waitMs = meter.waitMs(model, amount, now);
        if (waitMs === 0) continue;
        const message = `Rate limit reached ${subject}, Used ${Math.ceil(meter.used(model, now))}, Requested ${amount}. Please try again in ${duration(waitMs)}.`;
        const wait = { "retry-after": String(Math.ceil(waitMs / 1000)) };
        return { refusal: limited(429, message, { ...headers, ...wait }) };
      }
      for (const { meter, amount } of charges) meter.add(model, amount, now);
      return { headers: quotaHeaders(meters, model, now) };
    },
    refusals: {
      badKey: openAiError(401, "Invalid API Key", "invalid_api_key"),
      unknownModel: openAiError(400, "The model has been decommissioned", "model_decommissioned"),
      rateLimit: limited(
        429,
        "Rate limit reached on requests per minute (RPM): Limit 30, Used 30, Requested 1. Please try again in 2s.",
        { "retry-after": "2" },
      ),
      overload: { status: 503, body: "upstream connect error. reset reason: overflow" },
      overflow: () => openAiError(400, "Please reduce the length of the messages or completion."),
    },
  };
  return service;
}
