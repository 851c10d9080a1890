// The waterfall at work in a session. It loads only once a plan is in use, or a screen is asked for.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf, type Waterfall } from "@pi-thrift/core";
import { isOffline, statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { readPolicy } from "@pi-thrift/extension-kit/policy";
import { type Choice, checkRungs } from "../rungs/check.ts";
import type { Settings } from "../rungs/order.ts";
import type { RungDeps } from "../rungs/rung.ts";
import { showFooter } from "../screens/notice.ts";
import type { Snapshot } from "../snapshot.ts";
import { createQuotas, type Quotas } from "../spent/quotas.ts";
import { createRouter } from "../spent/route.ts";
import { openCache } from "../usage/cache.ts";
import { openMarks } from "../usage/marks.ts";
import { type Conversation, createConversation } from "./conversation.ts";
import { createRungDeps, startingLevel } from "./rung-deps.ts";

/** What the parts share with their session. */
export interface SessionState {
  snapshot: Snapshot;
  ended: AbortSignal;
  /** The session's entries when it started. Later ones are what the user has done since. */
  entryCount: number;
  /** Keeps the snapshot in the session's file. */
  save(): void;
}

export interface Live {
  quotas: Quotas;
  conversation: Conversation;
  route: Waterfall["route"];
  publish(change: Partial<Snapshot>): void;
  /** Brings the snapshot up to what any process has learned since, with no request. */
  refresh(): Promise<void>;
}

async function noFreeTerms(cwd: string): Promise<string | undefined> {
  return readPolicy(cwd).then(
    ({ training }) =>
      training === "never" ? 'it may train on prompts, and "training" is "never"' : undefined,
    messageOf,
  );
}

export function openLive(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  settings: Settings,
  state: SessionState,
): Live {
  const { ended, entryCount } = state;
  // A model that cannot think says nothing of the level that the user wants.
  const level: RungDeps["thinkingLevel"] = (model) =>
    startingLevel(pi, model, ctx.model?.reasoning ? pi.getThinkingLevel() : undefined);
  const deps = createRungDeps(ctx, level);
  const base = {
    cache: openCache(statePath("waterfall-readings.json"), (problem) =>
      warn(ctx, `Quota readings are not being cached. ${problem}`),
    ),
    marks: openMarks(statePath("waterfall-marks.json"), (problem) =>
      warn(ctx, `Other sessions will not learn which plans are spent. ${problem}`),
    ),
    signal: ended,
    noReads: isOffline() ? "not read, since PI_OFFLINE is set" : undefined,
  };
  const quotas = createQuotas(settings, deps, base, () => noFreeTerms(ctx.cwd));

  function publish(change: Partial<Snapshot>): void {
    state.snapshot = { ...state.snapshot, ...change, observedAt: Date.now() };
    if (settings.footer && !ended.aborted) showFooter(ctx, state.snapshot);
  }

  async function refresh(): Promise<void> {
    await quotas.saved();
    const options = {
      ...(await quotas.options()),
      noReads: "not read in this session",
      anyAge: true,
    };
    const cached = await checkRungs(settings, deps, options).finished;
    const rungs = cached.map((report) => {
      const old = state.snapshot.rungs?.find(({ provider }) => provider === report.provider);
      return report.state === "unknown" ? (old ?? report) : report;
    });
    const order = rungs.map(({ provider, model }) => ({ provider, model }));
    publish({ order, rungs, rungsObservedAt: Date.now() });
  }

  async function onMoved({ rung, model, quotaVariant }: Choice): Promise<void> {
    await refresh();
    const { rungs = [] } = state.snapshot;
    const before = rungs.slice(
      0,
      rungs.findIndex(({ provider }) => provider === rung),
    );
    const { provider, id } = model;
    publish({
      status: "chosen",
      note: undefined,
      movedAt: Date.now(),
      physical: { provider, id, thinkingLevel: pi.getThinkingLevel(), quotaVariant },
      skipped: before.map(({ provider, reason, state }) => ({ provider, reason: reason ?? state })),
    });
    state.save();
  }

  const conversation = createConversation({ pi, quotas, ended, entryCount, onMoved });
  return { quotas, conversation, route: createRouter(quotas, () => ctx.model), publish, refresh };
}
