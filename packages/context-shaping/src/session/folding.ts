// Has dropped turns summarized in the background. No request waits for a fold, and the next cut
// is the first to use it, so that it does not disturb a cached prefix.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core/errors";
import { modelName } from "@pi-thrift/core/models";
import { warn } from "@pi-thrift/extension-kit/output";
import { isPool } from "../budgets.ts";
import { roughTokens, sum } from "../counting/scale.ts";
import { type FoldRecord, foldsIn } from "../entries.ts";
import type { Turn } from "../history/history.ts";
import { FOLD_ENTRY } from "../names.ts";
import { type Fold, latestFold, markOfTurn, openingOf } from "../shaping/fold.ts";
import type { Attempt } from "./attempts.ts";
import { summarize, summarizerOf } from "./summarize.ts";
import type { Workbench } from "./workbench.ts";

const FOLD_TOKENS = 500;
const INPUT_TOKENS = 16_000;
/** A pause this long is the user reading, not an extension about to start the next run. */
const IDLE_MS = 1500;

export interface Folding {
  folds(): readonly Fold[];
  /** Starts a fold if enough has been dropped, and if the fold would not take the conversation's quota. */
  onReply(attempt: Attempt, ctx: ExtensionContext): void;
  onIdle(attempt: Attempt | undefined, ctx: ExtensionContext): void;
  onBusy(): void;
  close(): void;
}

export function createFolding(bench: Workbench): Folding {
  let folds: FoldRecord[] | undefined;
  let running: { stop: AbortController; yields: boolean } | undefined;
  let timer: NodeJS.Timeout | undefined;
  /** After a failure, as much again must be dropped before the next try. */
  let triedThrough: Turn | undefined;
  let warned = false;

  function allFolds(): FoldRecord[] {
    folds ??= foldsIn(bench.context()?.sessionManager.getEntries() ?? []);
    return folds;
  }

  function sharesQuota({ model: answering }: Attempt, ctx: ExtensionContext): boolean {
    const model = summarizerOf(bench, ctx);
    if (isPool(model)) return ctx.model !== undefined && modelName(model) === modelName(ctx.model);
    return modelName(model) === modelName(answering) && bench.limit(model).stated;
  }

  async function fold(attempt: Attempt, ctx: ExtensionContext, idle: boolean): Promise<void> {
    const { turns } = attempt.fitted.history;
    const gone = attempt.fitted.cut?.view.turnsFrom ?? 0;
    if (running || gone === 0) return;
    const { fold: earlier, end } = latestFold(turns, allFolds());
    const tried =
      triedThrough && turns[triedThrough.index] === triedThrough ? triedThrough.index + 1 : 0;
    const news = sum(turns.slice(Math.max(end, tried), gone), (turn) =>
      sum(turn.parts, roughTokens),
    );
    if (news < Math.min(attempt.budgetTokens, INPUT_TOKENS)) return;
    if (!idle && sharesQuota(attempt, ctx)) return;

    const stop = new AbortController();
    running = { stop, yields: idle };
    triedThrough = turns[gone - 1];
    try {
      const { text: summary, model } = await summarize(bench, ctx, {
        turns: turns.slice(end, gone),
        earlier: earlier?.summary,
        summaryTokens: FOLD_TOKENS,
        inputTokens: INPUT_TOKENS,
        signal: stop.signal,
      });
      if (!bench.context()) return;
      const through = markOfTurn(turns[gone - 1]);
      const record: FoldRecord = { version: 1, model, opening: openingOf(turns), through, summary };
      allFolds().push(record);
      bench.pi.appendEntry(FOLD_ENTRY, record);
    } catch (error) {
      if (!stop.signal.aborted) throw error;
      triedThrough = undefined;
    } finally {
      running = undefined;
    }
  }

  function start(attempt: Attempt, ctx: ExtensionContext, idle: boolean): void {
    fold(attempt, ctx, idle).catch((error) => {
      if (warned || !bench.context()) return;
      warned = true;
      warn(ctx, `Old turns were not folded; a log of them is sent instead. ${messageOf(error)}`);
    });
  }

  return {
    folds: allFolds,
    onReply: (attempt, ctx) => start(attempt, ctx, false),
    onIdle(attempt, ctx) {
      if (attempt && ctx.hasUI) timer = setTimeout(start, IDLE_MS, attempt, ctx, true).unref();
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
