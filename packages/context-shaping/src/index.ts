// Wires context shaping to Pi. Nothing more is loaded until a request needs it.
import type { Api, Model } from "@mariozechner/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { find, isPool, modelName, provide } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { registerCommand } from "@pi-thrift/extension-kit/command";
import {
  defineExtension,
  projectSettingsPath,
  userSettingsPath,
} from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { pauseAutoCompaction } from "@pi-thrift/extension-kit/pi/compaction";
import { readSettings } from "@pi-thrift/extension-kit/settings";
import { maySend, unchosenModel } from "@pi-thrift/extension-kit/swap/callers";
import { restoreInToolCalls } from "@pi-thrift/secrets/hook";
import { budgetOf } from "./budgets.ts";
import { RECALL, STATUS_KEY } from "./names.ts";
import type { ShapingSession } from "./session/session.ts";
import { ProjectShapingSettings, SETTINGS_FILE, ShapingSettings } from "./settings.ts";

async function install(pi: ExtensionAPI): Promise<void> {
  restoreInToolCalls(pi);
  const settings = await readSettings(userSettingsPath(SETTINGS_FILE), ShapingSettings);
  const budgets = settings.ok ? { ...settings.value.budgets } : {};
  const budget = (model: Model<Api>): number | undefined =>
    budgetOf(
      model,
      budgets,
      () => find(pi.events, "capacity")?.readiness(modelName(model), Date.now())?.ceilingTokens,
      find(pi.events, "freeModels")?.get(modelName(model))?.budgetTokens,
    );

  registerCommand(pi, {
    name: "shaping",
    summary: "Show how requests are fitted to their budget",
    usage: [["", "What fills the request, recent sizes, what was cut, and calibration"]],
    async run(args, ctx) {
      if (args) throw new Error("/shaping takes no arguments.");
      if (!settings.ok) throw new Error(`Context shaping is off. ${settings.message}`);
      const { showReport } = await load(() => import("./screens/report.ts"));
      await showReport(ctx, ctx.model && budget(ctx.model));
    },
  });
  if (!settings.ok) {
    pi.on("session_start", (_event, ctx) =>
      warn(ctx, `Context shaping is off. ${settings.message}`, "error"),
    );
    return;
  }

  const { foldModel } = settings.value;
  let current: ExtensionContext | undefined;
  let loading: Promise<ShapingSession> | undefined;
  let session: ShapingSession | undefined;
  function open(): Promise<ShapingSession> {
    loading ??= load(() => import("./session/session.ts")).then(({ createSession }) => {
      session = createSession({ pi, budget, budgets, foldModel, context: () => current });
      return session;
    });
    return loading;
  }
  const shapes = ({ model }: Pick<ExtensionContext, "model">): boolean =>
    model !== undefined && (isPool(model) || budget(model) !== undefined);

  function offerRecall(ctx: ExtensionContext): void {
    const active = pi.getActiveTools();
    const others = active.filter((name) => name !== RECALL.name);
    const wanted = shapes(ctx) && others.length > 0 ? [...others, RECALL.name] : others;
    if (wanted.length !== active.length) pi.setActiveTools(wanted);
  }

  provide(pi.events, "shaping", {
    budget,
    fit: async (request) => (await open()).requests.fit(request),
  });
  pi.registerTool({
    ...RECALL,
    label: "Recall",
    defaultActive: false,
    annotations: { readOnlyHint: true },
    execute: async (_id, input) => (await open()).recall(input),
  });

  pi.on("session_start", async (_event, ctx) => {
    current = ctx;
    // Every request is made to fit, so a full window is no reason to give up history for good.
    pauseAutoCompaction(pi, (model) => current !== undefined && shapes({ model }));
    const path = projectSettingsPath(ctx, SETTINGS_FILE);
    const project = path ? await readSettings(path, ProjectShapingSettings) : undefined;
    if (project?.ok) Object.assign(budgets, project.value.budgets);
    else if (project) warn(ctx, `${project.message} Only your own budgets apply.`, "error");
    offerRecall(ctx);
  });
  pi.on("model_select", (_event, ctx) => {
    if (session) ctx.ui.setStatus(STATUS_KEY, undefined);
    // A fold that was waiting for a pause must not go to the newly selected model.
    session?.folding.onBusy();
    offerRecall(ctx);
  });
  pi.on("context_with_system", async ({ messages }, ctx) =>
    shapes(ctx) ? (await open()).requests.beforeRequest(messages, ctx) : undefined,
  );
  pi.on("before_provider_request", ({ payload }) => session?.requests.clampOutput(payload));
  pi.on("after_provider_response", ({ headers }) => session?.requests.onHeaders(headers));
  pi.on("message_end", ({ message }, ctx) => {
    if (message.role !== "assistant") return;
    const request = session?.requests.onReply(message);
    if (request && !message.errorMessage) session?.folding.start(request, ctx, false);
  });
  pi.on("tool_result", (event, ctx) => session?.onToolResult(event, ctx.cwd));
  pi.on("agent_start", () => session?.folding.onBusy());
  pi.on("agent_before_settle", (event) => session?.requests.recovery.beforeSettle(event));
  pi.on("agent_settled", (_event, ctx) => {
    if (unchosenModel(pi, ctx)) return;
    session?.requests.recovery.reset();
    session?.folding.onIdle(session.requests.last(), ctx);
  });
  pi.on("session_before_compact", async (event, ctx) => {
    if (!shapes(ctx)) return undefined;
    // On an older Pi, automatic compaction cannot be paused.
    if (event.reason !== "manual" || !(await maySend(pi, ctx))) return { cancel: true };
    const { compact } = await load(() => import("./session/compaction.ts"));
    return compact((await open()).deps, event, ctx);
  });
  pi.on("session_before_tree", async (event, ctx) => {
    if (!shapes(ctx) || !event.preparation.userWantsSummary) return undefined;
    if (!(await maySend(pi, ctx))) return { cancel: true };
    const { summarizeBranch } = await load(() => import("./session/compaction.ts"));
    return summarizeBranch((await open()).deps, event, ctx);
  });
  pi.on("session_shutdown", async () => {
    current = undefined;
    session?.folding.close();
    await session?.deps.ledger.saved();
  });
}

export default defineExtension(install, { inChildSessions: true });
