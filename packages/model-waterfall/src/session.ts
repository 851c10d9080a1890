// One session's settings and snapshot. The rest of the extension loads only if there is work for it.
import { existsSync } from "node:fs";
import {
  type ExtensionAPI,
  type ExtensionContext,
  parseArgs,
  type SessionStartEvent,
} from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core/errors";
import { projectSettingsPath, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { load } from "@pi-thrift/extension-kit/lazy";
import { warn } from "@pi-thrift/extension-kit/output";
import { type Loaded, loadSettings, SETTINGS_FILE, type WaterfallSettings } from "./settings.ts";
import type { Snapshot } from "./snapshot.ts";
import { whyStandAside } from "./start/occasion.ts";

const ENTRY_TYPE = "pi-thrift.model-waterfall";

export interface Session {
  readonly loaded: Loaded;
  readonly snapshot: Snapshot;
  /** Rules out a switch. It resolves once one under way is over, so the turn has one model. */
  noteTurn(): Promise<void>;
  /** Cancels the reads, and resolves once nothing will touch Pi again. */
  close(): Promise<void>;
}

/** What the startup choice shares with its session. */
export interface Progress {
  snapshot: Snapshot;
  turnSent: boolean;
  switching?: Promise<unknown>;
  ended: AbortSignal;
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
): Promise<Session> {
  const loaded = await loadSettings(
    userSettingsPath(SETTINGS_FILE),
    projectSettingsPath(ctx, SETTINGS_FILE),
  );
  const { settings } = loaded;
  const entries = ctx.sessionManager.getEntries();
  const flags = parseArgs(process.argv.slice(2));
  const note = whyStandAside({
    order: settings?.order,
    mode: ctx.mode,
    reason,
    flags,
    // Pi writes no file for a new session until the first reply.
    hasHistory:
      entries.some(({ type }) => type === "message") ||
      existsSync(ctx.sessionManager.getSessionFile() ?? ""),
  });
  const ending = new AbortController();
  const snapshot = firstSnapshot(settings, note);
  const progress: Progress = { snapshot, turnSent: false, ended: ending.signal };

  async function start(settings: WaterfallSettings): Promise<void> {
    const { chooseModel } = await load(() => import("./start/choose.ts"));
    const opening = { entryCount: entries.length, thinkingFlag: flags.thinking };
    await chooseModel(pi, ctx, settings, opening, progress);
    if (progress.snapshot.status !== "reading") pi.appendEntry(ENTRY_TYPE, progress.snapshot);
  }

  async function recall(settings: WaterfallSettings): Promise<void> {
    const entry = entries.findLast(
      (each) => each.type === "custom" && each.customType === ENTRY_TYPE,
    );
    if (entry?.type !== "custom" || settings.order.length === 0) return;
    const { recallChoice } = await load(() => import("./start/recall.ts"));
    progress.snapshot = recallChoice(ctx, settings, snapshot, entry.data);
  }

  if (ctx.mode === "tui" && loaded.problem)
    warn(ctx, loaded.problem, settings ? "warning" : "error");
  let choosing: Promise<void> | undefined;
  if (settings && note) await recall(settings);
  else if (settings) {
    // Not awaited: Pi takes no input until its session_start handlers return.
    choosing = start(settings).catch((error: unknown) =>
      warn(ctx, `The waterfall stopped: ${messageOf(error)}`, "error"),
    );
  }

  return {
    loaded,
    get snapshot() {
      return progress.snapshot;
    },
    async noteTurn() {
      progress.turnSent = true;
      await progress.switching;
    },
    async close() {
      ending.abort();
      await choosing;
    },
  };
}
