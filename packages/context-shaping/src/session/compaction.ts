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
import { messageOf } from "@pi-thrift/core/errors";
import { warn } from "@pi-thrift/extension-kit/output";
import { createScale } from "../counting/scale.ts";
import { readHistory } from "../history/history.ts";
import { type AgentMessages, kindsIn } from "../history/kinds.ts";
import { actionLog } from "../shaping/log.ts";
import { chooseWords } from "../shaping/words.ts";
import { type Assignment, type Summary, summarize } from "./summarize.ts";
import type { Workbench } from "./workbench.ts";

const SUMMARY_TOKENS = 700;
const WORDS_TOKENS = 600;
const LOG_TOKENS = 200;
const INPUT_TOKENS = 64_000;

/** The summary, then the user's own words and the log. Undefined, with a warning, if it fails. */
async function checkpoint(
  bench: Workbench,
  ctx: ExtensionContext,
  messages: AgentMessages,
  job: Pick<Assignment, "earlier" | "focus" | "signal">,
): Promise<Summary | undefined> {
  try {
    const { turns } = readHistory(convertToLlm(messages), {
      cwd: ctx.cwd,
      kindOf: kindsIn(messages),
    });
    const sizes = { summaryTokens: SUMMARY_TOKENS, inputTokens: INPUT_TOKENS };
    const summary = await summarize(bench, ctx, { ...job, ...sizes, turns });
    const count = await bench.counter();
    const words = chooseWords(
      turns,
      WORDS_TOKENS,
      createScale(count, { provider: "", id: "" }, WORDS_TOKENS),
    );
    const quoted = words.map(({ lead }) => `The user said: ${lead.text}`);
    const text = [summary.text, ...quoted, actionLog(turns, LOG_TOKENS, count)].join("\n\n").trim();
    return { ...summary, text };
  } catch (error) {
    if (!job.signal.aborted)
      warn(ctx, `The conversation is unchanged. ${messageOf(error)}`, "error");
    return undefined;
  }
}

export async function compact(
  bench: Workbench,
  { preparation, customInstructions: focus, signal }: SessionBeforeCompactEvent,
  ctx: ExtensionContext,
): Promise<SessionBeforeCompactResult> {
  const { firstKeptEntryId, tokensBefore, previousSummary: earlier } = preparation;
  const messages = [...preparation.messagesToSummarize, ...preparation.turnPrefixMessages];
  const made = await checkpoint(bench, ctx, messages, { earlier, focus, signal });
  if (!made) return { cancel: true };
  return { compaction: { summary: made.text, usage: made.usage, firstKeptEntryId, tokensBefore } };
}

export async function summarizeBranch(
  bench: Workbench,
  { preparation, signal }: SessionBeforeTreeEvent,
  ctx: ExtensionContext,
): Promise<SessionBeforeTreeResult | undefined> {
  const messages = preparation.entriesToSummarize.flatMap((entry) =>
    sessionEntryToContextMessages(entry),
  );
  if (messages.length === 0) return undefined;
  const job = { earlier: undefined, focus: preparation.customInstructions, signal };
  const made = await checkpoint(bench, ctx, messages, job);
  return made ? { summary: { summary: made.text, usage: made.usage } } : { cancel: true };
}
