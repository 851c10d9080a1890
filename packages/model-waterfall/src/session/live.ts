// The waterfall at work in a session. It loads only once a plan is in use, or a screen is asked for.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Waterfall } from "@pi-thrift/core";
import { type Choice, checkRungs } from "../rungs/check.ts";
import type { RungDeps } from "../rungs/rung.ts";
import { createQuotas, type Quotas } from "../spent/quotas.ts";
import { createRouter } from "../spent/route.ts";
import type { Checks, SessionState } from "./checks.ts";
import { type Conversation, createConversation } from "./conversation.ts";
import { createRungDeps, startingLevel } from "./rung-deps.ts";

export interface Live {
  quotas: Quotas;
  conversation: Conversation;
  route: Waterfall["route"];
  /** Brings the snapshot up to what any process has learned since, with no request. */
  refresh(): Promise<void>;
}

export function openLive(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  checks: Checks,
  state: SessionState,
): Live {
  const { settings, base, publish } = checks;
  const { ended, entryCount } = state;
  // A model that cannot think says nothing of the level that the user wants.
  const level: RungDeps["thinkingLevel"] = (model) =>
    startingLevel(pi, model, ctx.model?.reasoning ? pi.getThinkingLevel() : undefined);
  const deps = createRungDeps(ctx, level);
  const quotas = createQuotas(settings, deps, base, checks.options);

  async function refresh(): Promise<void> {
    await quotas.saved();
    const options = {
      ...(await checks.options()),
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
  return { quotas, conversation, route: createRouter(quotas, () => ctx.model), refresh };
}
