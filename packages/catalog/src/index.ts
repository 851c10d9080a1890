import { messageOf } from "@pi-thrift/core";
import { defineExtension, isOffline, userSettingsPath } from "@pi-thrift/core/host";
import { request } from "@pi-thrift/core/http";
import { warn } from "@pi-thrift/core/output";
import { readSettings } from "@pi-thrift/core/settings";
import { freeProvider } from "./provider.ts";
import { kilo } from "./services/kilo.ts";
import { ovh } from "./services/ovh.ts";
import { CatalogSettings, SETTINGS_FILE } from "./settings.ts";

export default defineExtension(async (pi) => {
  const problems: string[] = [];
  pi.on("session_start", (_event, ctx) => {
    for (const problem of problems) warn(ctx, problem);
  });
  const settings = await readSettings(userSettingsPath(SETTINGS_FILE), CatalogSettings);
  if (!settings.ok) problems.push(settings.message);
  if (!settings.ok || isOffline()) return;

  const { openAICompletionsApi } = await import("@mariozechner/pi-ai/compat");
  const read = async (url: string): Promise<unknown> =>
    JSON.parse((await request(url, { timeoutMs: 3000, maxBytes: 2 ** 24 })).text);
  await Promise.all(
    [kilo, ovh].map(async (service) => {
      const addresses = service.addresses(settings.value);
      if (!addresses) return;
      try {
        const offers = service.offers(await Promise.all(addresses.sources.map(read)));
        pi.registerProvider(
          freeProvider(service, addresses.baseUrl, offers, openAICompletionsApi()),
        );
      } catch (error) {
        problems.push(`Could not read ${service.name}'s models: ${messageOf(error)}`);
      }
    }),
  );
});
