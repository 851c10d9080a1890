// What every check of the rungs in a session needs, and where its findings go.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core";
import { isOffline, statePath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { readPolicy } from "@pi-thrift/extension-kit/policy";
import { PLANS } from "../plans.ts";
import type { CheckOptions } from "../rungs/check.ts";
import type { Settings } from "../rungs/order.ts";
import { showFooter } from "../screens/notice.ts";
import type { Snapshot } from "../snapshot.ts";
import { openCache } from "../usage/cache.ts";
import { openMarks } from "../usage/marks.ts";

/** What the parts share with their session. */
export interface SessionState {
  snapshot: Snapshot;
  ended: AbortSignal;
  /** The session's entries when it started. Later ones are what the user has done since. */
  entryCount: number;
  /** Keeps the snapshot in the session's file. */
  save(): void;
}

export interface Checks {
  settings: Settings;
  base: CheckOptions;
  /** With the policy as it is now. */
  options(): Promise<CheckOptions>;
  publish(change: Partial<Snapshot>): void;
}

export function openChecks(ctx: ExtensionContext, settings: Settings, state: SessionState): Checks {
  const base = {
    cache: openCache(statePath("waterfall-readings.json"), (problem) =>
      warn(ctx, `Quota readings are not being cached. ${problem}`),
    ),
    marks: openMarks(statePath("waterfall-marks.json"), (problem) =>
      warn(ctx, `Other sessions will not learn which plans are spent. ${problem}`),
    ),
    signal: state.ended,
    noReads: isOffline() ? "not read, since PI_OFFLINE is set" : undefined,
  };
  return {
    settings,
    base,
    async options() {
      if (!settings.order?.some((id) => id !== "free-pool" && PLANS[id].freeTerms)) return base;
      const noFreeTerms = await readPolicy(ctx.cwd).then(
        ({ training }) =>
          training === "never" ? 'it may train on prompts, and "training" is "never"' : undefined,
        messageOf,
      );
      return { ...base, noFreeTerms };
    },
    publish(change) {
      state.snapshot = { ...state.snapshot, ...change, observedAt: Date.now() };
      if (settings.footer && !state.ended.aborted) showFooter(ctx, state.snapshot);
    },
  };
}
