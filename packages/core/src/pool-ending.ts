// Why a pool gave no answer, attached to its error so that no caller has to match words.
import type { AssistantMessage } from "@mariozechner/pi-ai";

const DIAGNOSTIC = "pi-thrift.pool-ending.v1";

export type PoolEnding =
  /** No member was ready in time. */
  | "outage"
  /** A member failed after its output had begun. Asking again at once goes to another. */
  | "interrupted"
  /** No member can serve this request, however long one waits. */
  | "unservable"
  /** The pool's passes are used up, until the user restarts it. */
  | "paused"
  /** A member's own error, which the pool does not fail over from. */
  | "invalid"
  /** The pool is off, or its ledger cannot be read or saved. */
  | "broken";

export type PoolError = {
  ending: PoolEnding;
  /** For an outage: when this request could be sent. */
  readyAtMs?: number;
  /** For an unservable request: whether its size is what keeps some member from serving it. */
  tooLarge?: boolean;
  /** The `max_tokens` that cut off the last reply to this request. The next try gets more. */
  cutOffAt?: number;
};

export function withPoolError(message: AssistantMessage, details: PoolError): AssistantMessage {
  const diagnostic = { type: DIAGNOSTIC, timestamp: message.timestamp, details };
  return { ...message, diagnostics: [...(message.diagnostics ?? []), diagnostic] };
}

/** Undefined for a reply that is not a pool's error. */
export function poolErrorOf({ diagnostics }: AssistantMessage): PoolError | undefined {
  return diagnostics?.findLast(({ type }) => type === DIAGNOSTIC)?.details as PoolError | undefined;
}
