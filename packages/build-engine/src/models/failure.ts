// Tells a model that is down from a request that is wrong, and says how long to wait.
import {
  type AssistantMessage,
  isContextOverflow,
  isRetryableAssistantError,
} from "@mariozechner/pi-ai";
import { poolEndingOf } from "@pi-thrift/core/pool-ending";

const FIRST_BACKOFF_MS = 1_000;
/** Under five minutes, with room for the request that finds the model back. */
const MAX_BACKOFF_MS = 240_000;
const TOO_LARGE = /^413\b|request too large|reduce the length/i;
/** Pi gives up on a spent quota, but a build can wait for it to return. */
const SPENT = /^429\b|quota|usage limit/i;

export type Failure = "down" | "interrupted" | "too-large" | "invalid";

export function failureOf(reply: AssistantMessage): Failure {
  const ending = poolEndingOf(reply);
  if (ending === "outage") return "down";
  if (ending === "interrupted") return "interrupted";
  if (ending === "unservable") return "too-large";
  const message = reply.errorMessage ?? "";
  if (TOO_LARGE.test(message) || isContextOverflow(reply)) return "too-large";
  // Pi matches words anywhere, so it would retry a 400 that mentions "timeout".
  if (ending || /^4(?!08|29)\d\d\b/.test(message)) return "invalid";
  return isRetryableAssistantError(reply) || SPENT.test(message) ? "down" : "invalid";
}

/** `failures` counts those in a row, this one included. */
export function retryAt(readyAtMs: number | undefined, failures: number, now: number): number {
  if (readyAtMs !== undefined && readyAtMs > now) return readyAtMs;
  return now + Math.min(MAX_BACKOFF_MS, FIRST_BACKOFF_MS * 2 ** (failures - 1));
}
