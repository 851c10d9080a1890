// Why a free model that the user saved, or was talking to, is not registered.

import { modelRef } from "@pi-thrift/core/models";
import { isOffline } from "@pi-thrift/extension-kit/host";
import type { Catalog } from "../catalog.ts";
import { blockedNotice } from "../inference/outcome.ts";
import { dossiersOf } from "../refresh/cache.ts";
import { SETTINGS_FILE } from "../settings.ts";

export async function explainAbsence(catalog: Catalog, name: string): Promise<string | undefined> {
  const { provider } = modelRef(name);
  const service = catalog.services.find((each) => each.provider === provider);
  if (!service) return `${SETTINGS_FILE} leaves out its service.`;
  // A run that is stopped ends before its background refresh, and a stale cache would stop them all.
  if (!isOffline() && !catalog.ctx?.hasUI) await catalog.refresh(true);
  if (catalog.offer(name)) return undefined;
  if (dossiersOf(catalog).get(provider)?.models.length) return blockedNotice(catalog, name);
  const why = isOffline() ? "PI_OFFLINE is set" : "it has not answered";
  return `${service.name}'s list is not cached, and ${why}. With a network, run /free-refresh.`;
}
