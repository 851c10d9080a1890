// Why a free model that the user saved, or was talking to, is not registered.

import { modelRef } from "@pi-thrift/core";
import { isOffline } from "@pi-thrift/extension-kit/host";
import { SETTINGS_FILE } from "../settings.ts";
import type { CatalogDeps } from "../state/deps.ts";

export async function explainMissing(
  deps: CatalogDeps<"session" | "registry" | "records" | "refresh">,
  name: string,
): Promise<string | undefined> {
  const { session, registry, refresh } = deps;
  const { provider } = modelRef(name);
  const service = registry.services.find((each) => each.provider === provider);
  if (!service) return `${SETTINGS_FILE} leaves out its service.`;
  const closure = registry.closure(service);
  if (closure) return closure.why;
  // A run that is stopped ends before its background refresh, and a stale cache would stop them all.
  if (!isOffline() && !session.ctx?.hasUI) await refresh({ hurried: true });
  if (registry.get(name)) return undefined;
  const records = await deps.records();
  if (records.byProvider.get(provider)?.models.length) return records.explainBlocked(name);
  if (service.catalog.server)
    return `No ${service.name} server has been found. Start it, and run /free-refresh.`;
  const why = isOffline() ? "PI_OFFLINE is set" : "it has not answered";
  return `${service.name}'s list is not cached, and ${why}. With a network, run /free-refresh.`;
}
