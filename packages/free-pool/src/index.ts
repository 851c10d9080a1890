// Wires the pools to Pi. Routing and the screens are loaded when they are first needed.
import { existsSync } from "node:fs";
import { lazyStream } from "@mariozechner/pi-ai";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import {
  find,
  isPool,
  LEDGER_FILE,
  markPoolRequests,
  modelRef,
  poolErrorOf,
  provide,
} from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { registerCommand } from "@pi-thrift/extension-kit/command";
import { defineExtension, statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { installModelGuard } from "@pi-thrift/extension-kit/swap/guard";
import { helpWithEdits } from "@pi-thrift/replies/edits/hook";
import { restoreInToolCalls } from "@pi-thrift/secrets/hook";
import { createExtension } from "./extension.ts";
import { REPORT_ENTRY, renderReport } from "./report.ts";
import type { Runtime } from "./runtime/runtime.ts";
import { isOn, OVH_POOL } from "./settings.ts";
import { startupNotices } from "./startup-notices.ts";

const ROLES = ["auto", "planner", "builder", "judge", "fold"];
const WARM_UP_AFTER_MS = 500;

/** Pi leaves a failed reply out of the request that retries it, but keeps it in the session. */
function lastCutOff(session: ExtensionContext["sessionManager"]): number | undefined {
  for (let entry = session.getLeafEntry(); entry; entry = session.getEntry(entry.parentId ?? "")) {
    if (entry.type === "message" && entry.message.role === "assistant")
      return poolErrorOf(entry.message)?.cutOffAt;
  }
  return undefined;
}

export default defineExtension(async (pi) => {
  restoreInToolCalls(pi);
  helpWithEdits(pi, ({ model }) => model !== undefined && isPool(model));
  let loading: Promise<Runtime> | undefined;
  let loaded: Runtime | undefined;
  let warmUp: NodeJS.Timeout | undefined;
  const extension = createExtension(pi, (model, context, options) =>
    loaded
      ? loaded.stream(model, context, options)
      : lazyStream(model, async () => (await runtime()).stream(model, context, options)),
  );

  function runtime(): Promise<Runtime> {
    loading ??= load(() => import("./runtime/runtime.ts")).then(({ createRuntime }) => {
      loaded = createRuntime(extension);
      return loaded;
    });
    return loading;
  }

  /** `readiness` cannot wait for an import, so its code is loaded once there is a ledger to read. */
  async function prepareReadiness(): Promise<void> {
    if (!loaded && existsSync(statePath(LEDGER_FILE))) await runtime();
  }

  const withdraw = provide(pi.events, "capacity", {
    readiness(name, now) {
      if (loaded) return loaded.readiness(name, now);
      const model = modelRef(name);
      const on = isPool(model) && isOn(extension.pools.get(model.id));
      return on
        ? {
            readyAtMs: now,
            ceilingTokens: undefined,
            readyRequests: Number.POSITIVE_INFINITY,
            hasSpare: true,
          }
        : undefined;
    },
    noteStep: (member, passed) =>
      void runtime().then(
        (it) => it.noteStep(member, passed),
        () => {},
      ),
  });

  provide(pi.events, "ranking", { ranked: async () => (await runtime()).roster.ranked() });

  markPoolRequests(pi, ({ sessionManager }) => ({
    session: { id: sessionManager.getSessionId(), cutOffAt: lastCutOff(sessionManager) },
  }));
  installModelGuard(pi);
  pi.on("session_shutdown", provide(pi.events, "poolAbsence", { explain: extension.whyOff }));
  pi.registerEntryRenderer(REPORT_ENTRY, renderReport);
  pi.on("session_start", (_event, ctx) => {
    extension.ctx = ctx;
    if (extension.broken) warn(ctx, `No pool is on. ${extension.broken}`);
    // A script hears only of the pool that it is on.
    const shown = [...extension.pools].filter(
      ([name, pool]) =>
        ctx.hasUI || !isOn(pool) || (ctx.model && isPool(ctx.model) && ctx.model.id === name),
    );
    for (const notice of startupNotices(new Map(shown), ctx, find(pi.events, "freeModels")))
      warn(ctx, notice);
    // A failed import is reported by the request that needs it.
    warmUp = setTimeout(() => prepareReadiness().catch(() => {}), WARM_UP_AFTER_MS).unref();
  });
  pi.on("before_agent_start", prepareReadiness);
  pi.on("session_shutdown", async () => {
    clearTimeout(warmUp);
    withdraw();
    extension.close();
    await loaded?.flush();
  });

  async function run(args: string, ctx: ExtensionContext, only?: string): Promise<void> {
    const { runCommand } = await load(() => import("./screens/commands.ts"));
    await runCommand(await runtime(), ctx, args, only);
  }

  const names = (): string[] => [...new Set([...extension.pools.keys(), ...ROLES])];
  registerCommand(pi, {
    name: "free-pool",
    summary: "Set up a pool of free models, or see what it has left",
    usage: [
      ["[name]", `Edit a pool: ${ROLES.join(", ")} or a name of your own. The default is auto.`],
      ["status [name]", "Show each member's limits and cooldown, then the history."],
      ["preview [name]", "Show the coming visits. Nothing is sent."],
    ],
    completions: () => [
      ...["status", "preview", ...names()],
      ...[...extension.pools.keys()].flatMap((name) => [`status ${name}`, `preview ${name}`]),
    ],
    run,
  });
  registerCommand(pi, {
    name: "free-ovh-pool",
    summary: "Edit the priority pool of OVHcloud models",
    usage: [
      ["", `Edit the pool "${OVH_POOL.name}".`],
      ["status", "Show each member's limits and cooldown, then the history."],
    ],
    completions: () => ["status"],
    run: (args, ctx) => run(args, ctx, OVH_POOL.name),
  });

  await extension.reload();
});
