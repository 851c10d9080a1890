// The input that a model should be sent when the user has set no budget for it.
import { MINUTE_MS } from "@pi-thrift/core";
import { replyTokens } from "@pi-thrift/quota/size/budget";
import type { CatalogEntry } from "../listing.ts";

/** Within the cautious count that such a server's requests are held to, with room for a miscount. */
const TRUNCATING_SHARE = 0.6;

export function defaultBudget({ service, model }: CatalogEntry): number | undefined {
  const { contextTokens: window = Number.POSITIVE_INFINITY, allowances } = model;
  const { server } = service.catalog;
  if (server?.truncates) return Math.floor(window * TRUNCATING_SHARE);
  const perMinute = allowances.find(({ windowMs }) => windowMs === MINUTE_MS)?.tokens ?? window;
  const total = Math.min(window, perMinute);
  return server || total < window ? total - replyTokens(total) : undefined;
}
