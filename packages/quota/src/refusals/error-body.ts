// Finds what an error says, in whatever envelope: an object, a list, JSON inside a string, a
// stream's events, an SDK's "429 {…}", or a proxy's page.
import { parseJson } from "@pi-thrift/extension-kit";
import type { HeaderMap } from "./headers.ts";

export const MAX_ERROR_BYTES = 64 * 1024;
const MAX_DEPTH = 12;

export interface ErrorBody {
  /** The sentences meant for a person, outermost first. */
  messages: string[];
  /** Codes, types and reasons. */
  codes: string[];
  status: number | undefined;
  /** Headers that a gateway copied into the body. */
  headers: HeaderMap;
  waits: string[];
  /** llama.cpp gives its window in a field. */
  contextTokens?: number;
  /** Google's list of the quotas that were passed. */
  violations: { id: string; limit: number }[];
}

// Only these keys are read: others echo the prompt or the model's output, which can say anything.
const MESSAGE_KEY = /^(error|errors|(error_?)?message|(status_)?msg|detail|details|title|raw)$/i;
const CODE_KEY = /^(code|type|error_?type|status|reason|limit_source|finish_reason)$/i;
const STATUS_KEY = /^(code|status|(raw_)?status_?code)$/i;
const WAIT_KEY = /^(retry_?(delay|after)|resets?_in|resets_at)(_?(seconds|ms))?$/i;
const ECHO_KEY = /^(input|output|delta|tools|failed_generation|flagged_input|previous_errors)$/;

/** A page's scripts and styles are not its words. */
const MARKUP = /<(script|style)\b[\s\S]*?(<\/\1>|$)|<[^<>]*>/gi;

function readText(found: ErrorBody, text: string, depth: number): void {
  const start = text.search(/\[?\s{0,8}\{/);
  const end = Math.max(text.lastIndexOf("}"), text.lastIndexOf("]")) + 1;
  const inner = start < 0 ? undefined : parseJson(text.slice(start, end));
  const words = inner ? text.slice(0, start) + text.slice(end) : text;
  if (/\p{L}/u.test(words)) found.messages.push(words);
  if (inner) readValue(found, "", inner, depth + 1);
}

function readValue(found: ErrorBody, key: string, value: unknown, depth: number): void {
  if (depth > MAX_DEPTH || value === null || ECHO_KEY.test(key)) return;
  if (Array.isArray(value)) {
    for (const item of value) readValue(found, key, item, depth + 1);
  } else if (typeof value === "object") {
    if ("quotaId" in value) {
      const limit = "quotaValue" in value ? Number(value.quotaValue) : Number.NaN;
      found.violations.push({ id: String(value.quotaId), limit });
    }
    for (const [name, inner] of Object.entries(value)) {
      if (key === "headers") found.headers[name.toLowerCase()] = String(inner);
      else readValue(found, name, inner, depth + 1);
    }
  } else {
    const text = String(value);
    if (STATUS_KEY.test(key) && /^[45]\d\d$/.test(text)) found.status ??= Number(text);
    else if (WAIT_KEY.test(key)) found.waits.push(/ms$/i.test(key) ? `${text}ms` : text);
    else if (key === "n_ctx") found.contextTokens = Number.parseInt(text, 10) || undefined;
    else if (key === "quota_limit_value") found.violations.push({ id: "", limit: Number(text) });
    // A gateway's own, beside the error. Further in, it is a copy of what its upstream said.
    else if (key === "error_type" && depth <= 2) found.codes.push(`${key}=${text}`);
    else if (CODE_KEY.test(key) || key === "loc" || key === "param") found.codes.push(text);
    else if (MESSAGE_KEY.test(key)) readText(found, text, depth);
  }
}

export function readErrorBody(body: string): ErrorBody {
  const found: ErrorBody = {
    messages: [],
    codes: [],
    status: undefined,
    headers: {},
    waits: [],
    violations: [],
  };
  const streamed = /^(data|event)?:/m.test(body);
  // A stream's error is at its end.
  const text = streamed ? body.slice(-MAX_ERROR_BYTES) : body.slice(0, MAX_ERROR_BYTES);
  const events = (text.match(/^data:.*/gm) ?? []).map((line) => line.slice("data:".length));
  const errors = events.filter((event) => /"error"|"message" ?: ?"/.test(event));
  for (const part of streamed ? errors : [text]) {
    readText(found, /^\s*</.test(part) ? part.replace(MARKUP, " ") : part, 0);
  }
  const leading = /^(?:[\w -]{0,40}\()?([45]\d\d)\b/.exec(text)?.[1];
  if (leading) found.status ??= Number(leading);
  return found;
}
