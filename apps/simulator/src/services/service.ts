// What every simulated service fills in. None of it does I/O, so benchmarks call it directly.
import type { Tokenizer } from "./tokens.ts";

/** A whole HTTP response. A string body is sent as it is; anything else as JSON. */
export interface Answer {
  status: number;
  headers?: Record<string, string>;
  body?: unknown;
}

/** Rules about history that only some models have. */
export type Quirk =
  | "nine-character-ids"
  | "no-user-after-tool"
  | "no-reasoning"
  | "needs-reasoning"
  | "single-tool-calls"
  | "user-first-and-last"
  | "no-developer-role";

export interface SimModel {
  id: string;
  contextWindow: number;
  maxTokens: number;
  /** True unless set. */
  tools?: boolean;
  images?: boolean;
  thinkingModes?: string[];
  tokenizer?: Tokenizer;
  quirks?: Quirk[];
  /** Keys that replace those of the model's row in the service's own list. */
  row?: Record<string, unknown>;
}

/** What a request would use. */
export interface Demand {
  model: string;
  inputTokens: number;
  maxTokens: number | undefined;
  body?: Record<string, unknown>;
}

export type Admission = { refusal: Answer } | { headers: Record<string, string> };

export interface Service {
  /** Tests may change this list; the documents follow it. */
  models: SimModel[];
  /** The key that it accepts; undefined for an anonymous service, which refuses any. */
  key: string | undefined;
  /** What GET returns, by path. */
  documents: Record<string, (now: number) => unknown>;
  /** Those of them that need the key. */
  keyedDocuments?: string[];
  /** What a POST other than inference returns, by path. */
  actions?: Record<string, (body: Record<string, unknown>) => unknown>;
  /** Where the key goes, if not in `authorization` as a bearer token. */
  keyHeader?: string;
  /** By default the input and `max_tokens`. */
  tokensAgainstWindow?(demand: Demand): number;
  /** Applies the limits, and counts the request if it passes. */
  admit(demand: Demand, now: number): Admission;
  refusals: {
    badKey: Answer;
    unknownModel: Answer;
    rateLimit: Answer;
    overload: Answer;
    overflow(tokens: number, limit: number): Answer;
  };
}

/** An anonymous service refuses any key. */
export function hasKey({ key, keyHeader }: Service, headers: Record<string, unknown>): boolean {
  return keyHeader
    ? headers[keyHeader] === key
    : headers.authorization === (key && `Bearer ${key}`);
}

export function bareList({ models }: Service, others: string[] = []): unknown {
  const ids = [...models.map(({ id }) => id), ...others];
  return { object: "list", data: ids.map((id) => ({ id, object: "model" })) };
}

export function openAiError(status: number, message: string, code?: string): Answer {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  return { status, body: { error: { message, type, code } } };
}

export function contextOverflow(tokens: number, limit: number): Answer {
  const message = `This model's maximum context length is ${limit} tokens. However, you requested ${tokens} tokens.`;
  return openAiError(400, message, "context_length_exceeded");
}
