// What a failed or blocked request means for its model, and what the user is told.
import { modelRef } from "@pi-thrift/core/models";
import { plainLine } from "@pi-thrift/extension-kit/text";
import type { RefusalKind } from "@pi-thrift/quota/refusals/kinds";
import { type ErrorResponse, readRefusal } from "@pi-thrift/quota/refusals/refusal";
import type { Catalog, Offer } from "../catalog.ts";
import { explainState } from "../evidence/words.ts";
import { isUsable, stateOf } from "../listing.ts";
import { dossiersOf } from "../refresh/cache.ts";
import { comeBackAt, LONGEST_WAIT_MS } from "./pacing.ts";

/** These say nothing of the model. */
const REQUEST_FAULTS = new Set<RefusalKind>(["too-large", "context-overflow", "bad-request"]);

export function blockedNotice(catalog: Catalog, name: string): string {
  const { provider, id } = modelRef(name);
  const model = dossiersOf(catalog)
    .get(provider)
    ?.models.find((each) => each.id === id);
  const trouble = catalog.troubles.get(name);
  const state = model && stateOf(model, Date.now(), trouble);
  const known = model && state && !isUsable(state);
  const why = known ? explainState(model, state, trouble) : "There is no evidence that it is free.";
  return `${plainLine(name, 220)} is blocked. ${why} Choose another with /free-catalog, or check again with /free-refresh.`;
}

/** Notes the failure against the model. Gives a message where the adapter's own would mislead. */
export function noteFailure(
  catalog: Catalog,
  { name, service }: Offer,
  answer: ErrorResponse,
  pooled: boolean,
): string | undefined {
  const now = Date.now();
  const { status = 0 } = answer;
  const { kind, retryAfterMs = 0 } = readRefusal(answer, now);
  const why = status >= 300 ? `HTTP ${status}` : kind.replace("-", " ");
  if (status >= 300 && status < 400) {
    catalog.troubles.set(name, { kind: "failing", atMs: now, why });
    return `${service.name} answered with a redirect (${why}), which is never followed. If it has moved, set its baseUrl in free-catalog.json.`;
  }
  if (REQUEST_FAULTS.has(kind)) return undefined;
  // A pool rests such a member and tries it again, so that one refusal cannot end a night's work.
  if (kind === "model-gone" && (status === 401 || status === 404) && !pooled) {
    catalog.troubles.set(name, { kind: "withdrawn", atMs: now, why });
    catalog.install(
      service,
      catalog.offersOf(service).map(({ model }) => model),
    );
    return blockedNotice(catalog, name);
  }
  catalog.troubles.set(name, { kind: "failing", atMs: now, why });
  return retryAfterMs > LONGEST_WAIT_MS ? comeBackAt(name, now + retryAfterMs, now) : undefined;
}
