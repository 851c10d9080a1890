// Follows Pi's session: its start, and changes of model, of level and of what is registered.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, modelName } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import type { CatalogDeps } from "../state/deps.ts";

/** Loading the refresh would otherwise hold up Pi's first screen. */
const REFRESH_DELAY_MS = 250;

function nameOf({ model }: ExtensionContext): string {
  return model ? modelName(model) : "";
}

export function followSession(deps: CatalogDeps, refreshesInBackground: boolean): void {
  const { pi, session, registry, records, selection, refresh } = deps;
  const report = (error: unknown): void => session.warnOnce(messageOf(error));
  let selected = "";
  let awaitsModels = false;
  let timer: NodeJS.Timeout | undefined;

  /** Is the selected model still registered, with its chosen mode? */
  async function review(): Promise<void> {
    const entry = registry.get(selected);
    const service = registry.services.find(({ provider }) => selected.startsWith(`${provider}/`));
    const stopped = service && registry.closure(service)?.state === "stopped";
    const wasTold = stopped || registry.failures.get(selected)?.kind === "withdrawn";
    if (entry) (await selection()).modeFor(entry, "off");
    else if (service && !wasTold) {
      session.warnOnce((await records()).explainBlocked(selected));
    } else if (awaitsModels && registry.list().length > 0) {
      awaitsModels = false;
      const { suggestNextStep } = await load(() => import("./startup-notice.ts"));
      if (session.ctx) await suggestNextStep(deps, session.ctx);
    }
  }
  registry.onChange(() => session.ctx && review().catch(report));

  pi.on("session_start", async ({ reason }, ctx) => {
    selected = nameOf(ctx);
    registry.offerAll();
    const modelless = !ctx.model || !ctx.modelRegistry.hasConfiguredAuth(ctx.model);
    awaitsModels = modelless && registry.list().length === 0;
    if (modelless || registry.get(selected)) {
      await (await load(() => import("./startup-notice.ts"))).showStartupNotice(deps, ctx, reason);
    }
    if (reason !== "startup" || !refreshesInBackground) return;
    timer = setTimeout(() => refresh().catch(report), ctx.hasUI ? REFRESH_DELAY_MS : 0);
  });

  pi.on("session_shutdown", () => clearTimeout(timer));

  pi.on("model_select", async (_event, ctx) => {
    selected = nameOf(ctx);
    awaitsModels = false;
    const entry = registry.get(selected);
    if (entry) await (await selection()).enter(entry);
  });

  pi.on("thinking_level_select", async ({ level }, ctx) => {
    // On a switch of model Pi resets the level, before it announces the switch.
    const byUser = nameOf(ctx) === selected && level === pi.getThinkingLevel();
    const entry = byUser && registry.get(selected);
    if (entry) await (await selection()).release(entry, level);
  });
}
