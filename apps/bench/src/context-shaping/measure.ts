// Replays recordings through a shaper: every reply is one request, of all that came before it.
import { stripVTControlCharacters } from "node:util";
import type { Message } from "@mariozechner/pi-ai";
import { replacementsOf } from "@pi-thrift/extension-kit/pi/tools";
import { type Judge, PROMPT, type Seen, see, tokensOf } from "./judge.ts";
import type { Recording } from "./recording.ts";
import type { Shaper } from "./shapers.ts";

const RECENT_RESULTS = 5;

export interface Share {
  part: number;
  whole: number;
}

export interface Measures {
  requests: number;
  overBudget: number;
  refused: number;
  /** These cover the requests whose unshaped history is over the budget. */
  recent: Share;
  words: Share;
  used: Share;
  edits: Share;
  prefix: Share;
}

function add(share: Share, part: number, whole: number): void {
  share.part += part;
  share.whole += whole;
}

/** The result of the same call, with the same text. Escape codes say nothing. */
function isWhole(sent: Seen, result: Seen): boolean {
  if (sent.callId !== result.callId) return false;
  return sent === result || sent.readable === stripVTControlCharacters(result.readable);
}

export function shows(request: Seen[], text: string): boolean {
  return request.some(({ readable }) => readable.includes(text));
}

/** The old texts of each of the reply's edits that went on to succeed. */
function editedTexts(reply: Message, succeeded: Set<string>): string[][] {
  if (reply.role !== "assistant") return [];
  return reply.content
    .filter((block) => block.type === "toolCall")
    .filter(({ name, id }) => name === "edit" && succeeded.has(id))
    .map((call) => replacementsOf(call.arguments).map(({ oldText }) => oldText))
    .filter((texts) => texts.length > 0);
}

/** `judge` counts as the service would. */
export async function measure(
  recordings: Recording[],
  budgetTokens: number,
  shaperFor: (recording: Recording) => Shaper,
  judge: Judge,
): Promise<Measures> {
  const share = (): Share => ({ part: 0, whole: 0 });
  const totals = {
    requests: 0,
    overBudget: 0,
    refused: 0,
    recent: share(),
    words: share(),
    used: share(),
    edits: share(),
    prefix: share(),
  };
  for (const recording of recordings) {
    const { messages } = recording;
    const shaper = shaperFor(recording);
    const succeeded = new Set(
      messages.flatMap((each) =>
        each.role === "toolResult" && !each.isError ? [each.toolCallId] : [],
      ),
    );
    const history = [await judge(PROMPT)];
    const typed: Seen[] = [];
    const results: Seen[] = [];
    let before: Seen[] = [];
    for (const [at, message] of messages.entries()) {
      if (message.role === "assistant") {
        const shaped = await shaper.shape(messages.slice(0, at));
        const request = await see(shaped ?? [], judge);
        const tokens = tokensOf(request);
        totals.requests++;
        if (tokens > budgetTokens) totals.overBudget++;
        if (shaped) shaper.report?.(tokens);
        else totals.refused++;
        if (tokensOf(history) > budgetTokens) {
          const said = request.filter(({ key }) => key.startsWith("user"));
          const visible = typed.filter(({ readable }) => shows(said, readable));
          add(totals.words, tokensOf(visible), tokensOf(typed));
          const recent = results.slice(-RECENT_RESULTS);
          const whole = recent.filter((result) => request.some((sent) => isWhole(sent, result)));
          add(totals.recent, whole.length, recent.length);
          add(totals.used, tokens, budgetTokens);
          for (const texts of editedTexts(message, succeeded)) {
            if (!texts.every((text) => shows(history, text))) continue;
            add(totals.edits, Number(texts.every((text) => shows(request, text))), 1);
          }
          const differs = request.findIndex(({ key }, index) => key !== before[index]?.key);
          add(totals.prefix, differs < 0 ? tokens : tokensOf(request.slice(0, differs)), tokens);
        }
        before = request;
      }
      const seen = await judge(message);
      history.push(seen);
      if (message.role === "user" && recording.kindOf(message) === "user") typed.push(seen);
      if (message.role === "toolResult") results.push(seen);
    }
  }
  return totals;
}
