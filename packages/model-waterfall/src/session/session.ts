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
import { modelIdOf, orderOf, type Settings } from "../rungs/order.ts";
import { type LoadedSettings, loadSettings, SETTINGS_FILE } from "../settings.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Checks } from "./checks.ts";
import type { ChoiceState } from "./choose.ts";
import type { Live } from "./live.ts";
import { createRungDeps, startingLevel } from "./rung-deps.ts";
import { skipReason } from "./skip-reason.ts";

const ENTRY_TYPE = "pi-thrift.model-waterfall";

export interface WaterfallSession extends ChoiceState {
  readonly loaded: LoadedSettings;
  /** Undefined when the waterfall is off. */
  live(): Promise<Live> | undefined;
  /** Rules out a switch. It resolves once one under way is over, so the turn has one model. */
  noteTurn(): Promise<void>;
  /** Cancels the reads, and resolves once nothing will touch Pi again. */
  close(): Promise<void>;
}

function firstSnapshot(
  settings: Settings | undefined,
  order: Snapshot["order"],
  note?: string,
): Snapshot {
  return {
    version: 1,
    observedAt: Date.now(),
    status: note ? "aside" : "reading",
    note,
    threshold: settings?.threshold,
    skipped: [],
    order,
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
  const deps = createRungDeps(ctx, (model) => startingLevel(pi, model));
  const order =
    settings &&
    orderOf(settings, deps).map((id) => ({ provider: id, model: modelIdOf(id, settings, deps) }));
  const written = settings?.projectOrder?.length === 0 ? [] : settings?.order;
  const note = skipReason({
    settings: !settings ? "broken" : written?.length === 0 ? "off" : "on",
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
  let checks: Promise<Checks> | undefined;
  let live: Promise<Live> | undefined;
  const session: WaterfallSession = {
    loaded,
    snapshot: firstSnapshot(settings, order, note),
    entryCount: entries.length,
    turnSent: false,
    ended: ending.signal,
    save: () => pi.appendEntry(ENTRY_TYPE, session.snapshot),
    live() {
      if (!settings || written?.length === 0) return undefined;
      live ??= checksFor(settings).then(async (opened) => {
        const { openLive } = await load(() => import("./live.ts"));
        return openLive(pi, ctx, opened, session);
      });
      return live;
    },
    async noteTurn() {
      session.turnSent = true;
      await session.switching;
    },
    async close() {
      ending.abort();
      await choosing;
      await (await live)?.quotas.idle();
    },
  };

  function checksFor(settings: Settings): Promise<Checks> {
    checks ??= load(() => import("./checks.ts")).then(({ openChecks }) =>
      openChecks(ctx, settings, session),
    );
    return checks;
  }

  async function start(settings: Settings): Promise<void> {
    const opened = await checksFor(settings);
    const { chooseModel } = await load(() => import("./choose.ts"));
    await chooseModel(pi, ctx, opened, session);
    if (session.snapshot.status !== "reading") session.save();
  }

  /** Brings back the choice that a reloaded, resumed or forked session recorded. */
  async function recall({ footer }: Settings): Promise<void> {
    const entry = entries.findLast(
      (each) => each.type === "custom" && each.customType === ENTRY_TYPE,
    );
    if (entry?.type !== "custom" || written?.length === 0) return;
    const stored = v.safeParse((await load(() => import("../snapshot.ts"))).Snapshot, entry.data);
    // An entry that this version cannot read stays in the session, and is passed over.
    if (!stored.success) return;
    session.snapshot = { ...stored.output, order: session.snapshot.order };
    if (footer) (await load(() => import("../screens/notice.ts"))).showFooter(ctx, stored.output);
  }

  if (ctx.mode === "tui" && loaded.problem) warn(ctx, loaded.problem, "error");
  if (settings && note) await recall(settings);
  else if (settings) {
    // Not awaited: Pi takes no input until its session_start handlers return.
    choosing = start(settings).catch((error: unknown) =>
      warn(ctx, `The waterfall stopped: ${messageOf(error)}`, "error"),
    );
  }
  return session;
}
