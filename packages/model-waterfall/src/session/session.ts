// One session's settings and snapshot. The rest of the extension loads only if there is work for it.
import { existsSync } from "node:fs";
import type {
  ExtensionAPI,
  ExtensionContext,
  SessionStartEvent,
} from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core/errors";
import { projectSettingsPath, userSettingsPath } from "@pi-thrift/extension-kit/host";
import { load } from "@pi-thrift/extension-kit/lazy";
import { warn } from "@pi-thrift/extension-kit/output";
import { piFlags } from "@pi-thrift/extension-kit/pi/process";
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

export interface WaterfallSession {
  readonly loaded: LoadedSettings;
  readonly snapshot: Snapshot;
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
  const flags = piFlags();
  const note = skipReason({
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
  const progress: ChoiceState = { snapshot, turnSent: false, ended: ending.signal };

  async function start(settings: WaterfallSettings): Promise<void> {
    const { chooseModel } = await load(() => import("./choose.ts"));
    const atStart = { entryCount: entries.length, thinkingFlag: flags.thinking };
    await chooseModel(pi, ctx, settings, atStart, progress);
    if (progress.snapshot.status !== "reading") pi.appendEntry(ENTRY_TYPE, progress.snapshot);
  }

  async function recall(settings: WaterfallSettings): Promise<void> {
    const entry = entries.findLast(
      (each) => each.type === "custom" && each.customType === ENTRY_TYPE,
    );
    if (entry?.type !== "custom" || settings.order.length === 0) return;
    const { recallChoice } = await load(() => import("./recall.ts"));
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
