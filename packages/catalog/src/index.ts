import { setTimeout as sleep } from "node:timers/promises";
import { type FreeModel, provide } from "@pi-thrift/core/contracts";
import { UserError } from "@pi-thrift/core/errors";
import { type Command, registerCommand } from "@pi-thrift/extension-kit/command";
import { defineExtension, isOffline, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { load } from "@pi-thrift/extension-kit/lazy";
import { warn } from "@pi-thrift/extension-kit/output";
import { readSettings } from "@pi-thrift/extension-kit/settings";
import { installModelGuard } from "@pi-thrift/extension-kit/swap/guard";
import { restoreInToolCalls } from "@pi-thrift/secrets/hook";
import { type Catalog, createCatalog, type Offer } from "./catalog.ts";
import { COMMANDS } from "./commands/index.ts";
import { followSession } from "./session/session.ts";
import { CatalogSettings, SETTINGS_FILE } from "./settings.ts";

/** With the loading around it, under three seconds. */
const FIRST_START_WAIT_MS = 2700;

function freeModel({ name, service, model }: Offer): FreeModel {
  const { tools, mayTrain, allowances } = model;
  const thinkingModes = model.modes.map((mode) => mode.name);
  return { name, service: service.name, tools, mayTrain, thinkingModes, allowances };
}

/** Whether Pi is about to look for models that the cache does not have. */
function needsLists(catalog: Catalog): boolean {
  const bare = catalog.services.filter((service) => catalog.offersOf(service).length === 0);
  const asksFor = (arg: string): boolean =>
    arg === "--list-models" || bare.some(({ provider }) => arg.startsWith(provider));
  return bare.length > 0 && (bare.length === catalog.services.length || process.argv.some(asksFor));
}

export default defineExtension(async (pi) => {
  restoreInToolCalls(pi);
  installModelGuard(pi);
  const settings = await readSettings(userSettingsPath(SETTINGS_FILE), CatalogSettings);
  if (!settings.ok) {
    const problem = `${settings.message} Free models are off until you fix it and /reload.`;
    const run: Command["run"] = () => Promise.reject(new UserError(problem));
    for (const command of COMMANDS)
      registerCommand(pi, { ...command, completions: undefined, run });
    pi.on("session_start", (_event, ctx) => warn(ctx, problem));
    pi.on("session_shutdown", provide(pi.events, "catalogAbsence", { explain: () => problem }));
    return;
  }

  const catalog = createCatalog(pi, settings.value);
  const waits = needsLists(catalog) && !isOffline();
  const session = followSession(catalog, waits);
  for (const { code, completions, ...command } of COMMANDS) {
    registerCommand(pi, {
      ...command,
      completions: () => completions?.(catalog) ?? [],
      run: async (args, ctx) => (await load(code)).run({ args, ctx, catalog, session }),
    });
  }
  const withdraw = provide(pi.events, "freeModels", {
    list: () =>
      catalog.services
        .flatMap((service) => catalog.offersOf(service).map(freeModel))
        .sort((a, b) => Number(b.tools) - Number(a.tools)),
    get(name) {
      const offer = catalog.offer(name);
      return offer && freeModel(offer);
    },
  });
  pi.on("session_shutdown", withdraw);
  const explain = async (name: string): Promise<string | undefined> =>
    (await load(() => import("./session/absence.ts"))).explainAbsence(catalog, name);
  pi.on("session_shutdown", provide(pi.events, "catalogAbsence", { explain }));

  if (waits) {
    await Promise.race([sleep(FIRST_START_WAIT_MS, [], { ref: false }), catalog.refresh(true)]);
  }
});
