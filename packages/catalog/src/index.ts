import { setTimeout as sleep } from "node:timers/promises";
import { modelName, provide, UserError } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { type Command, registerCommand } from "@pi-thrift/extension-kit/command";
import { defineExtension, isOffline, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { piFlags } from "@pi-thrift/extension-kit/pi/process";
import { readSettings } from "@pi-thrift/extension-kit/settings";
import { installModelGuard } from "@pi-thrift/extension-kit/swap/guard";
import { helpWithEdits } from "@pi-thrift/replies/edits/hook";
import { restoreInToolCalls } from "@pi-thrift/secrets/hook";
import { createAccess } from "./access/access.ts";
import { COMMANDS } from "./commands/index.ts";
import { offerFreeModels } from "./contract/free-models.ts";
import type { Respond } from "./provider.ts";
import { installFooter } from "./screens/footer.ts";
import { servicesIn } from "./services.ts";
import { followSession } from "./session/events.ts";
import { namedInFlags, wouldBePicked } from "./session/first-pick.ts";
import { CatalogSettings, SETTINGS_FILE } from "./settings.ts";
import { registerCached } from "./state/cache.ts";
import type { Refresh } from "./state/deps.ts";
import { createRegistry, type Registry } from "./state/registry.ts";
import { trackSession } from "./state/session.ts";

/** With the loading around it, under three seconds. */
const FIRST_START_WAIT_MS = 2700;

/** Whether Pi is about to look for models that the cache does not have. */
function needsLists({ services, list, closure }: Registry): boolean {
  const hosted = services.filter((service) => !service.catalog.server && !closure(service));
  const bare = hosted.filter((service) => list(service).length === 0);
  if (bare.length === 0) return false;
  const named = namedInFlags();
  const asked = bare.some((service) => named.some((name) => name.startsWith(service.provider)));
  return list().length === 0 || piFlags().listModels !== undefined || asked;
}

/** A part that is loaded and made once, when it is first asked for. */
function lazy<Module, Part>(
  importer: () => Promise<Module>,
  make: (module: Module) => Part,
): () => Promise<Part> {
  let part: Promise<Part> | undefined;
  return () => {
    part ??= load(importer).then(make);
    return part;
  };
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

  const { snapshotUrl, responseStartSeconds } = settings.value;
  const session = trackSession(pi);
  const { signal, warnOnce } = session;
  const responder: () => Promise<Respond> = lazy(
    () => import("./inference/dispatch.ts"),
    (it) => it.createDispatcher(deps, responseStartSeconds),
  );
  const registry = createRegistry(pi, servicesIn(settings.value), signal, responder);
  const records = lazy(
    () => import("./state/records.ts"),
    (it) => it.openRecords(registry, warnOnce),
  );
  const selection = lazy(
    () => import("./state/selection.ts"),
    (it) => new it.Selection(pi, session, registry),
  );
  const access = createAccess({ setClosure: registry.setClosure, warn: warnOnce });
  const refresher: () => Promise<Refresh> = lazy(
    () => import("./refresh/refresh.ts"),
    (it) => it.createRefresher({ session, registry, records, access }, snapshotUrl),
  );
  const refresh: Refresh = async (options) => (await refresher())(options);
  const footer = installFooter({ pi, session, registry, selection }, settings.value.footer);
  const deps = { pi, session, registry, access, records, selection, refresh, footer };

  await access.review(registry.services);
  helpWithEdits(pi, ({ model }) => model !== undefined && !!registry.get(modelName(model)));
  registerCached(registry, warnOnce);
  const waits = needsLists(registry) && !isOffline();
  followSession(deps, !waits && !isOffline());
  for (const { code, completions, ...command } of COMMANDS) {
    registerCommand(pi, {
      ...command,
      completions: () => completions?.(deps) ?? [],
      run: async (args, ctx) => (await load(code)).run(args, ctx, deps),
    });
  }
  pi.on("session_shutdown", provide(pi.events, "freeModels", offerFreeModels(deps)));
  const explain = async (name: string): Promise<string | undefined> =>
    (await load(() => import("./session/missing-model.ts"))).explainMissing(deps, name);
  pi.on("session_shutdown", provide(pi.events, "catalogAbsence", { explain }));

  if (waits)
    await Promise.race([
      sleep(FIRST_START_WAIT_MS, [], { ref: false }),
      refresh({ hurried: true }),
    ]);
  if (!wouldBePicked(registry)) registry.offerAll();
});
