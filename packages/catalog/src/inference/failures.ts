// What a failed request means for its model, and what the user is told.
import type { AssistantMessage } from "@mariozechner/pi-ai";
import { plainText } from "@pi-thrift/extension-kit";
import type { RefusalKind } from "@pi-thrift/quota/refusals/kinds";
import { type ErrorResponse, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import type { CatalogEntry } from "../listing.ts";
import type { StreamRequest } from "../provider.ts";
import type { CatalogDeps } from "../state/deps.ts";
import { LONGEST_WAIT_MS, spentError } from "./errors.ts";

/** These say nothing of the model. */
const REQUEST_FAULTS = new Set<RefusalKind>(["too-large", "context-overflow", "bad-request"]);

const GONE_STATUSES = new Set([400, 401, 404, 410]);

/** Notes the failure against the model, and rewords the adapter's error where it would mislead. */
export async function noteFailure(
  { registry, records }: CatalogDeps<"registry" | "records">,
  { name, service }: CatalogEntry,
  { model, options }: StreamRequest,
  reply: AssistantMessage,
  response: ErrorResponse,
): Promise<AssistantMessage> {
  const now = Date.now();
  const { status = 0 } = response;
  const { kind, retryAfterMs = 0 } = readRefusal(response, now);
  const plain = { ...reply, errorMessage: plainText(reply.errorMessage ?? "") };
  if (REQUEST_FAULTS.has(kind)) return plain;
  const why = status >= 300 ? `HTTP ${status}` : kind.replace("-", " ");
  // A pool rests such a member and tries it again, so that one refusal cannot end a night's work.
  const gone = kind === "model-gone" && GONE_STATUSES.has(status) && !options.pooled;
  registry.setFailure(name, { kind: gone ? "withdrawn" : "failing", atMs: now, why });
  if (gone) return { ...reply, errorMessage: (await records()).explainBlocked(name) };
  if (kind === "redirect") {
    const errorMessage = `${service.name} answered with a redirect (${why}), which is never followed. If it has moved, set its baseUrl in free-catalog.json.`;
    return { ...reply, errorMessage };
  }
  return retryAfterMs > LONGEST_WAIT_MS ? spentError(model, now + retryAfterMs) : plain;
}
