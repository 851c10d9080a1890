// The two shapers that the replay compares. Each sees only the history so far.
import type { Message } from "@mariozechner/pi-ai";
import type { Count } from "@pi-thrift/context-shaping/counting/counter";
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

/** Context shaping as a session runs it, from no calibration, and with no folds. */
export function thrift({ cwd, kindOf }: Recording, budgetTokens: number, count: Count): Shaper {
  const fitter = createFitter(async () => count);
  const prompt = { ...PROMPT, toolsAdded: [RECALL] };
  const job = {
    model: READER,
    cwd,
    kindOf,
    budgetTokens,
    exactAboveTokens: budgetTokens,
    folds: [],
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

/** Keeps the first message, and on passing the budget drops the oldest turns down to 70% of it. */
export function rollingWindow(budgetTokens: number, o200k: Judge): Shaper {
  let from = 1;
  return {
    async shape(history) {
      const request = (): Message[] => [PROMPT, ...history.slice(0, 1), ...history.slice(from)];
      let tokens = tokensOf(await see(request(), o200k));
      const newest = history.findLastIndex((message) => message.role !== "toolResult");
      if (tokens <= budgetTokens) return request();
      while (
        from < newest &&
        (tokens > budgetTokens * 0.7 || history[from]?.role === "toolResult")
      ) {
        tokens -= tokensOf(await see(history.slice(from, ++from), o200k));
      }
      if (tokens <= budgetTokens) return request();
      // The newest results are too large by themselves: shorten them until they fit.
      let clipped = request();
      for (let chars = budgetTokens * 4; chars > 100; chars = Math.floor(chars * 0.8)) {
        clipped = clipped.map((message) => clipResult(message, chars));
        if (tokensOf(await see(clipped, o200k)) <= budgetTokens) break;
      }
      return clipped;
    },
  };
}

function clipResult(message: Message, chars: number): Message {
  if (message.role !== "toolResult") return message;
  const content = message.content.map((block) =>
    block.type === "text" ? { ...block, text: block.text.slice(0, chars) } : block,
  );
  return { ...message, content };
}
