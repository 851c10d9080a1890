// What a failed request means for its model.
import type { RefusalKind } from "@pi-thrift/quota/refusals/kinds";
import { type ErrorResponse, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import type { CatalogEntry, RecentFailure } from "../listing.ts";
import { tooLongToWait } from "./errors.ts";

/** These say nothing of the model. */
const REQUEST_FAULTS = new Set<RefusalKind>(["too-large", "context-overflow", "bad-request"]);

/** Gives a `message` where the adapter's own would mislead. */
export function readFailure(
  { name, service }: CatalogEntry,
  response: ErrorResponse,
  pooled: boolean,
  now: number,
): { failure?: RecentFailure; message?: string } {
  const { status = 0 } = response;
  const { kind, retryAfterMs = 0 } = readRefusal(response, now);
  if (REQUEST_FAULTS.has(kind)) return {};
  const why = status >= 300 ? `HTTP ${status}` : kind.replace("-", " ");
  // A pool rests such a member and tries it again, so that one refusal cannot end a night's work.
  if (kind === "model-gone" && (status === 401 || status === 404) && !pooled) {
    return { failure: { kind: "withdrawn", atMs: now, why } };
  }
  const message =
    kind === "redirect"
      ? `${service.name} answered with a redirect (${why}), which is never followed. If it has moved, set its baseUrl in free-catalog.json.`
      : tooLongToWait(name, now + retryAfterMs, now);
  return { failure: { kind: "failing", atMs: now, why }, message };
}
