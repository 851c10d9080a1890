// Fits one conversation's requests to any model: converts the budget by the model's ratio, loads
// the tokenizer only when it must, and remembers each model's cut.
import type { Api, Message, Model } from "@mariozechner/pi-ai";
import { modelName } from "@pi-thrift/core";
import { formatCount } from "@pi-thrift/extension-kit";
import { PI_CHARS_PER_TOKEN, PI_SAFETY_TOKENS } from "@pi-thrift/extension-kit/pi/models";
import { replyTokens } from "@pi-thrift/quota/size/budget";
import { CAUTIOUS_RATIO } from "@pi-thrift/quota/size/estimate";
import type { Count } from "../counting/counter.ts";
import { atMostTokens, createSizer, roughPartTokens, sum } from "../counting/sizer.ts";
import type { Fold } from "../entries.ts";
import { type HistoryOptions, partsOf, readHistory, type TurnHistory } from "../history/history.ts";
import type { Part, PartKind } from "../history/part.ts";
import type { Cut } from "./cut.ts";
import { messagesOf, promptParts, type Shape, shape, withoutRecall } from "./shape.ts";

export interface FitJob extends HistoryOptions {
  model: Pick<Model<Api>, "provider" | "id" | "contextWindow" | "maxTokens">;
  messages: Message[];
  /** In the model's own tokens, of which an o200k token makes `ratio`. */
  budgetTokens: number;
  ratio: number;
  /** A request that is surely no larger than this needs no exact count. */
  exactAboveTokens: number;
  folds: readonly Fold[];
}

export interface Fitted {
  kind: "fitted";
  messages: Message[];
  history: TurnHistory;
  parts: Part[];
  cut: Cut | undefined;
  estimateTokens: number;
  /** The o200k count, where it is exact enough to calibrate by. */
  countedTokens: number | undefined;
  fill: Partial<Record<PartKind, number>>;
}

export type Fit = Fitted | { kind: "too-large"; reason: string };
export type Fitter = (job: FitJob) => Promise<Fit>;

const MAX_REMEMBERED_CUTS = 128;
const MAX_WINDOW_TRIES = 4;

function explain(job: FitJob, shortfall: Shape & { kind: "too-large" }): string {
  const sizes: [string, number, string][] = [
    ["the system prompt and tools", shortfall.promptTokens, "load fewer tools or context files"],
    ["the first message", shortfall.firstTokens, "run /compact or /new"],
    ["the latest message", shortfall.latestTokens, "put the long text in a file and name that"],
  ];
  const listed = sizes
    .filter(([, tokens]) => tokens > 0)
    .map(([what, tokens]) => `${what} ${formatCount(tokens * job.ratio)}`);
  const [, , advice] = sizes.reduce((a, b) => (b[1] > a[1] ? b : a));
  const caution =
    job.ratio === CAUTIOUS_RATIO
      ? " These counts are cautious until the model has answered once."
      : "";
  return `What must stay whole leaves no room in the ${formatCount(job.budgetTokens)}-token budget of ${modelName(job.model)} (${listed.join(", ")}). Choose a larger model or budget, or ${advice}.${caution}`;
}

function fillOf(parts: Part[], tokensOf: (part: Part) => number): Fitted["fill"] {
  const fill: Fitted["fill"] = {};
  for (const part of parts) fill[part.kind] = (fill[part.kind] ?? 0) + tokensOf(part);
  return fill;
}

/**
 * Pi sets `max_tokens` to what its own count, by characters, leaves of the window. For airy text
 * that count is far above the real one. Over 1, this says by how much the request must shrink.
 */
function crowding(parts: Part[], { model }: FitJob): number {
  const { contextWindow, maxTokens } = model;
  const room = contextWindow - PI_SAFETY_TOKENS - replyTokens(contextWindow, maxTokens) / 2;
  const chars = sum(parts, ({ text, thinking }) => text.length + thinking.length);
  return room > 0 ? chars / PI_CHARS_PER_TOKEN / room : 0;
}

export function createFitter(counter: () => Promise<Count>): Fitter {
  let last: TurnHistory | undefined;
  const cuts = new Map<string, Cut>();

  return async (job) => {
    const history = readHistory(job.messages, job, last);
    last = history;
    const prompt = promptParts(withoutRecall(history.system));
    let bound = sum(prompt, atMostTokens);
    const surelySmall = history.turns.every((turn) => {
      bound += sum(turn.parts, atMostTokens);
      return bound <= job.exactAboveTokens;
    });
    if (surelySmall && bound <= job.exactAboveTokens) {
      const parts = prompt.concat(partsOf(history.turns));
      return {
        kind: "fitted",
        messages: withoutRecall(job.messages),
        history,
        parts,
        cut: undefined,
        estimateTokens: sum(parts, roughPartTokens),
        countedTokens: undefined,
        fill: fillOf(parts, roughPartTokens),
      };
    }

    const name = modelName(job.model);
    const limitTokens = Math.floor(job.budgetTokens / job.ratio);
    const sizer = createSizer(await counter(), job.model, limitTokens);
    const request = { history, limitTokens, sizer, previous: cuts.get(name), folds: job.folds };
    let shaped = shape(request);
    if (shaped.kind === "too-large") return { kind: "too-large", reason: explain(job, shaped) };
    for (let tries = 0; tries < MAX_WINDOW_TRIES && crowding(shaped.parts, job) > 1; tries++) {
      const smaller = shape({
        ...request,
        limitTokens: shaped.tokens / crowding(shaped.parts, job),
      });
      if (smaller.kind === "too-large") break;
      shaped = smaller;
    }

    const { cut, parts } = shaped;
    cuts.delete(name);
    if (cut) cuts.set(name, cut);
    for (const old of [...cuts.keys()].slice(0, -MAX_REMEMBERED_CUTS)) cuts.delete(old);
    return {
      kind: "fitted",
      messages: cut ? messagesOf(parts) : withoutRecall(job.messages),
      history,
      parts,
      cut,
      estimateTokens: Math.floor(shaped.cautiousTokens * job.ratio),
      // What an image costs has nothing to do with the tokenizer.
      countedTokens: parts.some((part) => part.images > 0) ? undefined : shaped.tokens,
      fill: fillOf(parts, (part) => Math.round(sizer.sizeOf([part]) * job.ratio)),
    };
  };
}
