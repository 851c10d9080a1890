// Has dropped turns summarized in the background. No request waits for a fold, and the next cut
// is the first to use it, so that it does not disturb a cached prefix.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { find, isPool, messageOf, modelName } from "@pi-thrift/core";
import { warn } from "@pi-thrift/extension-kit/output";
import { roughPartTokens, sum } from "../counting/sizer.ts";
import { type Fold, foldsIn } from "../entries.ts";
import type { Turn } from "../history/history.ts";
import { FOLD_ENTRY } from "../names.ts";
import { limitOf } from "../output-limit.ts";
import { latestFold, openingOf, turnFingerprint } from "../shaping/fold.ts";
import type { FittedRequest } from "./record.ts";
import { type SummaryDeps, summarize, summarizerOf } from "./summarize.ts";

const FOLD_TOKENS = 500;
const INPUT_TOKENS = 4000;
/** A fold costs a request, so it waits for this many to be dropped, or a fold's input of talk. */
const MIN_REPLIES = 24;
/** A pause this long is the user reading, not an extension about to start the next run. */
const IDLE_MS = 1500;

export interface Folding {
  folds(): Fold[];
  start(request: FittedRequest, ctx: ExtensionContext, idle: boolean): void;
  onIdle(request: FittedRequest | undefined, ctx: ExtensionContext): void;
  onBusy(): void;
  close(): void;
}

/** The log already has the calls and the user's messages stay, so only answers count as talk. */
function isWorthFolding(dropped: Turn[]): boolean {
  const replies = dropped.filter(({ lead }) => lead.kind === "replies");
  const answers = replies.filter(({ actions }) => actions.length === 0);
  const talk = sum(answers, ({ lead }) => roughPartTokens(lead));
  return replies.length >= MIN_REPLIES || talk >= INPUT_TOKENS;
}

export function createFolding(deps: SummaryDeps): Folding {
  let folds: Fold[] | undefined;
  let running: { stop: AbortController; yields: boolean } | undefined;
  let timer: NodeJS.Timeout | undefined;
  /** After a failure, as much again must be dropped before the next try. */
  let triedThrough: Turn | undefined;
  let warned = false;

  function allFolds(): Fold[] {
    folds ??= foldsIn(deps.context()?.sessionManager.getEntries() ?? []);
    return folds;
  }

  function sharesQuota({ model: answering }: FittedRequest, ctx: ExtensionContext): boolean {
    const model = summarizerOf(deps.foldModel, ctx);
    if (isPool(model)) {
      if (!ctx.model || modelName(model) !== modelName(ctx.model)) return false;
      return !find(deps.pi.events, "capacity")?.readiness(modelName(model), Date.now())?.hasSpare;
    }
    const { limitTokens } = limitOf(deps.ledger.read(), model);
    return modelName(model) === modelName(answering) && Number.isFinite(limitTokens);
  }

  async function fold(request: FittedRequest, ctx: ExtensionContext, idle: boolean): Promise<void> {
    const { turns } = request.fitted.history;
    const gone = request.fitted.cut?.turnsFrom ?? 0;
    if (running || gone === 0) return;
    const { fold: earlier, end } = latestFold(turns, allFolds());
    const tried =
      triedThrough && turns[triedThrough.index] === triedThrough ? triedThrough.index + 1 : 0;
    if (!isWorthFolding(turns.slice(Math.max(end, tried), gone))) return;
    if (!idle && sharesQuota(request, ctx)) return;

    const stop = new AbortController();
    running = { stop, yields: idle };
    triedThrough = turns[gone - 1];
    try {
      const { summary, model } = await summarize(deps, ctx, {
        turns: turns.slice(end, gone),
        earlier: earlier?.summary,
        summaryTokens: FOLD_TOKENS,
        inputTokens: INPUT_TOKENS,
        signal: stop.signal,
        poolRequest: { role: "fold", unattended: idle ? undefined : {} },
      });
      if (!deps.context()) return;
      const through = turnFingerprint(turns[gone - 1]);
      const record: Fold = { version: 1, model, opening: openingOf(turns), through, summary };
      allFolds().push(record);
      deps.pi.appendEntry(FOLD_ENTRY, record);
    } catch (error) {
      if (!stop.signal.aborted) throw error;
      triedThrough = undefined;
    } finally {
      running = undefined;
    }
  }

  /** Folds if enough has been dropped, and if the fold would not take the conversation's quota. */
  function start(request: FittedRequest, ctx: ExtensionContext, idle: boolean): void {
    fold(request, ctx, idle).catch((error) => {
      if (warned || !deps.context()) return;
      warned = true;
      warn(ctx, `Old turns were not folded; a log of them is sent instead. ${messageOf(error)}`);
    });
  }

  return {
    folds: allFolds,
    start,
    onIdle(request, ctx) {
      if (request && ctx.hasUI) timer = setTimeout(start, IDLE_MS, request, ctx, true).unref();
    },
    onBusy() {
      clearTimeout(timer);
      if (running?.yields) running.stop.abort();
    },
    close() {
      clearTimeout(timer);
      running?.stop.abort();
    },
  };
}
