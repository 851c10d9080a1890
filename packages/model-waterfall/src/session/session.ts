// One session's settings and snapshot. The rest of the extension loads only if there is work for it.
import { existsSync } from "node:fs";
import type {
  ExtensionAPI,
  ExtensionContext,
  SessionStartEvent,
} from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core";
import { load } from "@pi-thrift/extension-kit";
import { projectSettingsPath, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { warn } from "@pi-thrift/extension-kit/output";
import { piFlags } from "@pi-thrift/extension-kit/pi/process";
import * as v from "valibot";
import {
  type LoadedSettings,
  loadSettings,
  SETTINGS_FILE,
  type WaterfallSettings,
} from "../settings.ts";
import type { Snapshot } from "../snapshot.ts";
import type { ChoiceState } from "./choose.ts";
import { skipReason } from "./skip-reason.ts";

const ENTRY_TYPE = "pi-thrift.model-waterfall";

export interface WaterfallSession extends ChoiceState {
  readonly loaded: LoadedSettings;
  /** Rules out a switch. It resolves once one under way is over, so the turn has one model. */
  noteTurn(): Promise<void>;
  /** Cancels the reads, and resolves once nothing will touch Pi again. */
  close(): Promise<void>;
}

function firstSnapshot(settings: WaterfallSettings | undefined, note?: string): Snapshot {
  return {
    version: 1,
    observedAt: Date.now(),
    status: note ? "aside" : "reading",
    note,
    threshold: settings?.threshold,
    skipped: [],
    order: settings?.order.map((id) => ({ provider: id, model: settings.rungs[id].model ?? "" })),
  };
}

export async function openSession(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  reason: SessionStartEvent["reason"],
): Promise<WaterfallSession> {
  const loaded = await loadSettings(
    userSettingsPath(SETTINGS_FILE),
    projectSettingsPath(ctx, SETTINGS_FILE),
  );
  const { settings } = loaded;
  const entries = ctx.sessionManager.getEntries();
  const note = skipReason({
    order: settings?.order,
    mode: ctx.mode,
    reason,
    flags: piFlags(),
    // Pi writes no file for a new session until the first reply.
    hasHistory:
      entries.some(({ type }) => type === "message") ||
      existsSync(ctx.sessionManager.getSessionFile() ?? ""),
  });
  const ending = new AbortController();
  let choosing: Promise<void> | undefined;
  const session: WaterfallSession = {
    loaded,
    snapshot: firstSnapshot(settings, note),
    entryCount: entries.length,
    turnSent: false,
    ended: ending.signal,
    async noteTurn() {
      session.turnSent = true;
      await session.switching;
    },
    async close() {
      ending.abort();
      await choosing;
    },
  };

  async function start(settings: WaterfallSettings): Promise<void> {
    const { chooseModel } = await load(() => import("./choose.ts"));
    await chooseModel(pi, ctx, settings, session);
    if (session.snapshot.status !== "reading") pi.appendEntry(ENTRY_TYPE, session.snapshot);
  }

  /** Brings back the choice that a reloaded, resumed or forked session recorded. */
  async function recall({ order, footer }: WaterfallSettings): Promise<void> {
    const entry = entries.findLast(
      (each) => each.type === "custom" && each.customType === ENTRY_TYPE,
    );
    if (entry?.type !== "custom" || order.length === 0) return;
    const stored = v.safeParse((await load(() => import("../snapshot.ts"))).Snapshot, entry.data);
    // An entry that this version cannot read stays in the session, and is passed over.
    if (!stored.success) return;
    session.snapshot = { ...stored.output, order: session.snapshot.order };
    if (footer) (await load(() => import("../screens/notice.ts"))).showFooter(ctx, stored.output);
  }

  if (ctx.mode === "tui" && loaded.problem)
    warn(ctx, loaded.problem, settings ? "warning" : "error");
  if (settings && note) await recall(settings);
  else if (settings) {
    // Not awaited: Pi takes no input until its session_start handlers return.
    choosing = start(settings).catch((error: unknown) =>
      warn(ctx, `The waterfall stopped: ${messageOf(error)}`, "error"),
    );
  }
  return session;
}
