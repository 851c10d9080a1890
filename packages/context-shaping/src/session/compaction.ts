// Writes the summaries for /compact and /tree. Pi's own would send the whole history in one request.
import {
  convertToLlm,
  type ExtensionContext,
  type SessionBeforeCompactEvent,
  type SessionBeforeCompactResult,
  type SessionBeforeTreeEvent,
  type SessionBeforeTreeResult,
  sessionEntryToContextMessages,
} from "@mariozechner/pi-coding-agent";
import { messageOf } from "@pi-thrift/core";
import { warn } from "@pi-thrift/extension-kit/output";
import { createSizer } from "../counting/sizer.ts";
import { readHistory } from "../history/history.ts";
import { type AgentMessages, kindsIn } from "../history/part.ts";
import { actionLog } from "../shaping/log.ts";
import { keepUserMessages, rankUserMessages } from "../shaping/user-messages.ts";
import { type Summary, type SummaryDeps, type SummaryJob, summarize } from "./summarize.ts";

const SUMMARY_TOKENS = 700;
const USER_TOKENS = 1500;
const LOG_TOKENS = 200;
const INPUT_TOKENS = 64_000;

/** The summary, then the user's own words and the log. Undefined, with a warning, if it fails. */
async function checkpoint(
  deps: SummaryDeps,
  ctx: ExtensionContext,
  messages: AgentMessages,
  job: Pick<SummaryJob, "earlier" | "focus" | "signal">,
): Promise<Omit<Summary, "model"> | undefined> {
  try {
    const kindOf = kindsIn(messages);
    const { turns } = readHistory(convertToLlm(messages), { cwd: ctx.cwd, kindOf });
    const sizes = { summaryTokens: SUMMARY_TOKENS, inputTokens: INPUT_TOKENS };
    const { summary, usage } = await summarize(deps, ctx, { ...job, ...sizes, turns });
    const count = await deps.counter();
    const sizer = createSizer(count, { provider: "", id: "" }, USER_TOKENS);
    // Once compacted, the messages are no longer there to recall.
    const kept = keepUserMessages(rankUserMessages(turns), USER_TOKENS, {
      sizer,
      canRecall: false,
    });
    const typed = turns
      .filter(({ lead }) => lead.kind === "user")
      .flatMap((turn) => kept.get(turn) ?? []);
    const quoted = typed.map(({ text }) => `The user said: ${text}`);
    const text = [summary, ...quoted, actionLog(turns, LOG_TOKENS, count)].join("\n\n").trim();
    return { summary: text, usage };
  } catch (error) {
    if (!job.signal.aborted)
      warn(ctx, `The conversation is unchanged. ${messageOf(error)}`, "error");
    return undefined;
  }
}

export async function compact(
  deps: SummaryDeps,
  { preparation, customInstructions: focus, signal }: SessionBeforeCompactEvent,
  ctx: ExtensionContext,
): Promise<SessionBeforeCompactResult> {
  const { firstKeptEntryId, tokensBefore, previousSummary: earlier } = preparation;
  const messages = [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages];
  const made = await checkpoint(deps, ctx, messages, { earlier, focus, signal });
  return made ? { compaction: { ...made, firstKeptEntryId, tokensBefore } } : { cancel: true };
}

export async function summarizeBranch(
  deps: SummaryDeps,
  { preparation, signal }: SessionBeforeTreeEvent,
  ctx: ExtensionContext,
): Promise<SessionBeforeTreeResult | undefined> {
  const { entriesToSummarize, customInstructions: focus } = preparation;
  const messages = entriesToSummarize.flatMap((entry) => sessionEntryToContextMessages(entry));
  if (messages.length === 0) return undefined;
  const summary = await checkpoint(deps, ctx, messages, { focus, signal });
  return summary ? { summary } : { cancel: true };
}
