// The two shapers that the replay compares. Each sees only the history so far.
import type { Message } from "@mariozechner/pi-ai";
import type { Count } from "@pi-thrift/context-shaping/counting/counter";
import { NO_CHECK } from "@pi-thrift/context-shaping/history/file-check";
import { RECALL } from "@pi-thrift/context-shaping/names";
import { createFitter } from "@pi-thrift/context-shaping/shaping/fitter";
import { emptyLedger } from "@pi-thrift/quota/ledger/schema";
import { calibrate, tokenRatio } from "@pi-thrift/quota/size/calibration";
import { type Judge, PROMPT, see, tokensOf } from "./judge.ts";
import { READER, type Recording } from "./recording.ts";

export interface Shaper {
  /** The request with its prompt, or undefined if it refuses to send one. */
  shape(history: Message[]): Promise<Message[] | undefined>;
  /** The usage that the service would report for that request; unset, the shaper's own count. */
  report?(realTokens?: number): void;
}

/** Context shaping as a session runs it, from no calibration, with no folds and no files to check. */
export function thrift({ cwd, kindOf }: Recording, budgetTokens: number, count: Count): Shaper {
  const fitter = createFitter(async () => count, NO_CHECK);
  const prompt = { ...PROMPT, toolsAdded: [RECALL] };
  const job = {
    model: READER,
    cwd,
    kindOf,
    budgetTokens,
    exactAboveTokens: budgetTokens,
    folds: [],
    seen: new Map<string, number>(),
  };
  const ledger = emptyLedger();
  let countedTokens = 0;
  return {
    async shape(history) {
      const fitted = await fitter({
        ...job,
        messages: [prompt, ...history],
        ratio: tokenRatio(ledger, READER.id, "o200k"),
      });
      if (fitted.kind === "too-large") return undefined;
      countedTokens = fitted.countedTokens ?? 0;
      return fitted.messages;
    },
    report(realTokens = countedTokens) {
      calibrate(ledger, { model: READER.id, counter: "o200k", countedTokens, realTokens }, 0);
    },
  };
}

const PINNED_SHARE = 0.22;
const CUT_TO = 0.7;

/**
 * On passing the budget, drops the oldest turns down to 70% of it. It pins the first message and
 * the newest of the user's others in 22% of its room, and learns from usage as shaping does.
 */
export function pinningWindow({ kindOf }: Recording, budgetTokens: number, o200k: Judge): Shaper {
  const ledger = emptyLedger();
  const sizeOf = async (messages: Message[]): Promise<number> =>
    tokensOf(await see(messages, o200k));
  let from = 1;
  let pinned: Message[] = [];
  let countedTokens = 0;

  async function pin(dropped: Message[], tokens: number): Promise<Message[]> {
    const kept: Message[] = [];
    let left = tokens;
    for (const message of dropped.filter((each) => each.role === "user").reverse()) {
      const size = await sizeOf([message]);
      if (kindOf(message) !== "user" || size > left) continue;
      left -= size;
      kept.unshift(message);
    }
    return kept;
  }

  return {
    async shape(history) {
      const limit = budgetTokens / tokenRatio(ledger, READER.id, "o200k");
      const request = (): Message[] => [
        PROMPT,
        ...history.slice(0, 1),
        ...pinned,
        ...history.slice(from),
      ];
      const newest = history.findLastIndex((message) => message.role !== "toolResult");
      const forPins = (limit - (await sizeOf([PROMPT]))) * PINNED_SHARE;
      let tokens = await sizeOf(request());
      if (tokens > limit) {
        while (from < newest && (tokens > limit * CUT_TO || history[from]?.role === "toolResult")) {
          if (history[from++]?.role === "user") pinned = await pin(history.slice(1, from), forPins);
          tokens = await sizeOf(request());
        }
      }
      // The newest results may be too large by themselves: shorten them until they fit.
      let sent = request();
      for (
        let chars = budgetTokens * 4;
        tokens > limit && chars > 100;
        chars = Math.floor(chars * 0.8)
      ) {
        sent = sent.map((message) => clipResult(message, chars));
        tokens = await sizeOf(sent);
      }
      countedTokens = tokens;
      return sent;
    },
    report(realTokens = countedTokens) {
      calibrate(ledger, { model: READER.id, counter: "o200k", countedTokens, realTokens }, 0);
    },
  };
}

function clipResult(message: Message, chars: number): Message {
  if (message.role !== "toolResult") return message;
  if (message.content.every((block) => block.type !== "text" || block.text.length <= chars))
    return message;
  const content = message.content.map((block) =>
    block.type === "text" ? { ...block, text: block.text.slice(0, chars) } : block,
  );
  return { ...message, content };
}
