// Why a pool gave no answer, attached to its error so that no caller has to match words.
import type { AssistantMessage } from "@mariozechner/pi-ai";

const DIAGNOSTIC = "pi-thrift.pool-ending.v1";

const POOL_ENDINGS = [
  /** No member was ready in time. `Capacity.readiness` says when one will be. */
  "outage",
  /** A member failed after its output had begun. Asking again at once goes to another. */
  "interrupted",
  /** No member can serve this request, however long one waits. */
  "unservable",
  /** The pool's passes are used up, until the user restarts it. */
  "paused",
  /** A member's own error, which the pool does not fail over from. */
  "invalid",
  /** The pool is off, or its ledger cannot be read or saved. */
  "broken",
] as const;
export type PoolEnding = (typeof POOL_ENDINGS)[number];

export function withPoolEnding(message: AssistantMessage, ending: PoolEnding): AssistantMessage {
  const diagnostic = { type: DIAGNOSTIC, timestamp: message.timestamp, details: { ending } };
  return { ...message, diagnostics: [...(message.diagnostics ?? []), diagnostic] };
}

/** Undefined for a reply that is not a pool's error. */
export function poolEndingOf(message: AssistantMessage): PoolEnding | undefined {
  const found = message.diagnostics?.findLast(({ type }) => type === DIAGNOSTIC);
  return POOL_ENDINGS.find((ending) => ending === found?.details?.ending);
}
